"""Defines `cribbage serve`."""

import os
from functools import partial

import click

from cribbage.cli import table_options
from cribbage.errors import CribbageError


@click.command(short_help="Keep many tables open for others.")
@table_options.listen
@table_options.port
@table_options.public_url
@table_options.trust_proxy
def serve(listen: str | None, port: int | None, public_url: str | None, trust_proxy: bool) -> None:
    """Run a server that keeps many tables going. To play with friends, `host` is all you need.

    Put a secret in the environment variable CRIBBAGE_KEY. Only people who know it can open a table.
    """
    from cribbage.net import hosting, listening
    from cribbage.net.server import ServerSettings
    from cribbage.store import paths
    from cribbage.table import codes
    from cribbage.ui.page.presenter import Presenter

    key = os.environ.get("CRIBBAGE_KEY")
    if not key:
        raise CribbageError("The server needs a key. Put a long secret in CRIBBAGE_KEY.")
    if public_url:
        public_url = codes.read_url(public_url)
    if port is None:
        port = listening.USUAL_PORT
    with listening.listen(listen or listening.LOOPBACK, port) as listener:
        service = hosting.Service(
            path=paths.served_file(),
            listeners=[listener],
            settings=ServerSettings(key=key, public_url=public_url, trust_proxy=trust_proxy),
            make_presenter=Presenter,
            log_error=partial(click.echo, err=True),
        )
        announcement = f"Serving tables at {listening.url_of(listener, for_others=True)}"
        if public_url:
            announcement += f" as {public_url}"
        hosting.serve_forever(service, on_ready=lambda: click.echo(announcement))
