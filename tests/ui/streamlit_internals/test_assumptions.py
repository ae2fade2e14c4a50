"""What ui/streamlit_internals assumes of Streamlit. With a new release, a failure here names what to mend."""

import re
import socket
from importlib.resources import files
from pathlib import Path

import pytest
import uvicorn
from streamlit import config, file_util, net_util
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.web.server.server_util import is_url_from_allowed_origins
from streamlit.web.server.starlette import starlette_routes

from grainsage.ui.streamlit_internals import kept_replies
from grainsage.ui.streamlit_internals.elements import static
from grainsage.ui.streamlit_internals.index_page import _with_our_parts
from grainsage.ui.streamlit_internals.settings import SETTINGS, UPLOAD_PATH

THEIRS = Path(file_util.get_static_dir())
OURS = sorted(
    file.name
    for file in files("grainsage.ui.streamlit_internals").joinpath("static").iterdir()
    if file.name.endswith((".css", ".js")) and not file.name.endswith(".min.js")
)
#: Test ids, classes and attributes. Those that our own scripts and templates set are left out below.
DOM_NAME = re.compile(r"\b(?:st[A-Z]\w+|InputInstructions|st-key-|data-[a-z-]+|notRunning|borderlessIcon)")
OUR_ATTRIBUTES = {"data-core-js", "data-start", "data-unanswered", "data-unseen"}


@pytest.fixture(scope="module")
def bundle():
    return "".join(script.read_text(encoding="utf-8") for script in THEIRS.glob("static/js/*.js"))


def test_every_name_in_our_selectors_is_in_streamlits_bundle(bundle):
    named = {name for file in OURS for name in DOM_NAME.findall(static(file))} - OUR_ATTRIBUTES
    assert {"stMain", "stDialog", "data-test-script-state"} <= named
    assert named - set(DOM_NAME.findall(bundle)) == set()


@pytest.mark.parametrize(
    "pattern",
    [
        pytest.param(r"addEventListener\(.popstate.", id="a link is followed as a step in the history"),
        pytest.param(r"keyName:.r,", id="the r key redraws the page"),
        pytest.param(r"_stcore/health", id="the server's health is asked before a new socket"),
        pytest.param(r"new WebSocket\(", id="the socket is made by the global that we replace"),
    ],
)
def test_what_connection_js_does_still_reaches_streamlit(bundle, pattern):
    found = re.search(pattern, bundle) is not None
    assert found


def test_the_page_reads_streamlits_messages_by_the_right_numbers():
    fields = {
        "RERUN": (BackMsg, "rerun_script"),
        "WIDGET_STATES": (ClientState, "widget_states"),
        "FRAGMENT": (ClientState, "fragment_id"),
        "WIDGETS": (WidgetStates, "widgets"),
        "TRIGGER": (WidgetState, "trigger_value"),
    }
    script = static("connection.js")
    for name, (message, field) in fields.items():
        assert re.search(rf"\b{name} = {message.DESCRIPTOR.fields_by_name[field].number}\b", script)
    assert f"Uint8Array.of{tuple(BackMsg(app_heartbeat=True).SerializeToString())}" in script


def test_a_reply_is_known_by_the_messages_that_start_and_end_it():
    page = kept_replies._Page({})
    page.hear_rerun()
    said = [
        ForwardMsg(heartbeat_ack=True),
        ForwardMsg(new_session={}),
        ForwardMsg(script_finished=ForwardMsg.FINISHED_EARLY_FOR_RERUN),
        ForwardMsg(script_finished=ForwardMsg.FINISHED_SUCCESSFULLY),
    ]
    sent = [page.keep({"bytes": message.SerializeToString()}) for message in said]
    assert [len(each) for each in sent] == [1, 1, 1, 3] and page.at_rest.is_set()
    assert len(page.reply) == 5 and page.reply[-1]["text"] == '{"answered": 1}'
    assert kept_replies._is_rerun(BackMsg(rerun_script={}).SerializeToString())
    assert not kept_replies._is_rerun(BackMsg(rerun_script={"fragment_id": "bar"}).SerializeToString())


def test_a_reply_is_kept_as_long_as_its_session():
    assert config.get_option("server.disconnectedSessionTTL") == kept_replies.KEPT_SECONDS


def test_each_of_our_parts_finds_its_place_in_the_index_page():
    page = _with_our_parts((THEIRS / "index.html").read_text(encoding="utf-8"))
    places = ["<title>grainsage", "window.gsPage =", 'type="module"', '<body class="gs-app">', '"gs-start"']
    assert [page.index(each) for each in places] == sorted(page.index(each) for each in places)
    assert "<noscript>" not in page and 'src="./static/js/' in page


def test_every_setting_is_one_that_streamlit_has():
    assert set(SETTINGS) <= set(config.get_config_options())


def test_uploads_go_to_the_path_that_the_rate_limits_watch():
    routes = [value for value in vars(starlette_routes).values() if isinstance(value, str)]
    assert any(f"/{route}".startswith(f"{UPLOAD_PATH}/") for route in routes)


def test_an_unknown_origin_is_refused_without_asking_anyone(run, monkeypatch):
    looked_up = []
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lambda name=name: looked_up.append(name))
    monkeypatch.setattr(uvicorn.Server, "run", lambda *_, **__: None)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    assert run("serve", "--port", port, "--public-url", "https://station.example").exit_code == 0
    assert is_url_from_allowed_origins("https://station.example")
    assert not is_url_from_allowed_origins("https://elsewhere.example")
    assert looked_up == []
