import os
from functools import partial

import click

from cribbage.cli import table_options
from cribbage.errors import CribbageError


@click.command(short_help="Serve many tables.")
@table_options.listen
@table_options.port
@table_options.public_url
@table_options.trust_proxy
def serve(listen: str | None, port: int | None, public_url: str | None, trust_proxy: bool) -> None:
    """Run a standing server. Only holders of the key in CRIBBAGE_KEY can open tables on it."""
    from cribbage.net import hosting, listening
    from cribbage.net.server import ServerSettings
    from cribbage.store import paths
    from cribbage.table import codes
    from cribbage.ui.page.presenter import Presenter

    if not (key := os.environ.get("CRIBBAGE_KEY")):
        raise CribbageError("The server needs a key. Put a long secret in CRIBBAGE_KEY.")
    policy = ServerSettings(key, public_url and codes.read_url(public_url), trust_proxy)
    port = listening.USUAL_PORT if port is None else port
    with listening.listen(listen or listening.LOOPBACK, port) as listener:
        url = listening.url_of(listener, for_others=True)
        words = f"Serving tables at {url}" + (f" as {policy.public_url}" if public_url else "")
        path = paths.served_file()
        service = hosting.Service(
            path, [listener], policy, Presenter, partial(click.echo, err=True)
        )
        hosting.serve_forever(service, lambda: click.echo(words))
