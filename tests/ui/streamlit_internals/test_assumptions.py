"""What the page's scripts assume of Streamlit's messages."""

import re

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates

from grainsage.ui.server.plain_pages import page_script


def test_the_page_reads_streamlits_messages_by_the_right_numbers():
    fields = {
        "RERUN": (BackMsg, "rerun_script"),
        "WIDGET_STATES": (ClientState, "widget_states"),
        "FRAGMENT": (ClientState, "fragment_id"),
        "WIDGETS": (WidgetStates, "widgets"),
        "TRIGGER": (WidgetState, "trigger_value"),
    }
    script = page_script("connection")
    for name, (message, field) in fields.items():
        assert re.search(rf"\b{name} = {message.DESCRIPTOR.fields_by_name[field].number}\b", script)
    assert f"Uint8Array.of{tuple(BackMsg(app_heartbeat=True).SerializeToString())}" in script
