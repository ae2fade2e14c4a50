"""What a server that runs for years could pile up."""

import gc
import resource
import socket
import weakref

from endurance import editions

from grainsage.inference.advice.links import Replay
from grainsage.ui.actions.advice import consult
from grainsage.ui.actions.rights import FARMER
from grainsage.ui.actions.store import adviser, knowledge
from grainsage.ui.app.context import PageContext
from grainsage.ui.server.sockets import listen


def test_old_versions_are_let_go():
    packs = []
    for number in range(2, 8):
        with knowledge() as store:
            store.add("maize", editions.files(number), "wang", "made up")
        consult(FARMER, adviser(), {}, ["九台的，去年倒伏了，能种郑单958吗"], "zh", 5, None)
        assert PageContext(adviser(), "zh", Replay({"county": "220182"}, (), ()), {}).consultation.shortlist
        packs.append(weakref.ref(adviser().pack))
    gc.collect()
    assert [pack() is None for pack in packs][:2] == [True, True]


def test_the_server_makes_room_for_connections_and_has_dead_ones_probed():
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        with listen("127.0.0.1", 0) as listener:
            client = socket.create_connection(listener.getsockname())
            with client, listener.accept()[0] as accepted:
                assert accepted.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] >= 1024
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
