"""Configures Streamlit for a server that is started from Python and makes no outside request."""

from streamlit import net_util
from streamlit.web import bootstrap

from ..actions.depot_tables import LARGEST_UPLOAD_MB

#: Where Streamlit's uploader puts a file.
UPLOAD_PATH = "/_stcore/upload_file"
SETTINGS = {
    "browser.gatherUsageStats": False,
    "client.allowedOrigins": [],  # of pages that may embed and steer the app
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "logger.enableRich": False,
    "logger.level": "warning",
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,
    "server.enableAgentApi": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": LARGEST_UPLOAD_MB,
    "theme.base": "light",
    "theme.baseFontSize": 17,
    "theme.font": "system-ui, sans-serif",
    "theme.primaryColor": "#17602f",
    "theme.redTextColor": "#8a1420",
    "theme.textColor": "#17201a",
}


def configure(host: str, port: int, origin: str) -> None:
    """Loads the settings. `origin` is the one foreign origin that may open a page's socket, as a proxy's."""
    # For an origin that it does not know, Streamlit would ask outside services for this machine's addresses.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None
    addresses = {"server.address": host, "server.port": port, "server.corsAllowedOrigins": [origin]}
    bootstrap.load_config_options(SETTINGS | addresses)
