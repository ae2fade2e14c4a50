"""`grainsage serve`: the app."""

import click

from .options import mention_drafts


@click.command()
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets phones on your network in."
)
@click.option("--port", default=8501, show_default=True, type=click.IntRange(1, 65535))
@click.option("--public-url", metavar="URL", help="The address that visitors use, if a proxy is in front.")
@click.option("--open", "open_browser", is_flag=True, help="Open the app in a browser once it is up.")
def serve(host: str, port: int, public_url: str | None, open_browser: bool) -> None:
    """Serve the app."""
    from ..server import serve as run

    mention_drafts()
    run(host, port, public_url, open_browser=open_browser)
