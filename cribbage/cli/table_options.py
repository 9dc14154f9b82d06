"""Defines the options that `host`, `join` and `serve` share."""

import click

from cribbage.cli.number_range import NumberRange

name = click.option("--name", help="Your name, as the others will see it. It is remembered.")
server = click.option(
    "--server", metavar="URL", help="Use the server that `cribbage serve` runs at this address."
)
listen = click.option(
    "--listen", metavar="ADDRESS", help="Which of this computer's network addresses to use."
)
port = click.option(
    "--port",
    type=NumberRange(0, 65_535),
    metavar="N",
    help="The network port. It is 4121 unless you give one, and 0 picks any that is free.",
)
public_url = click.option(
    "--public-url",
    metavar="URL",
    help="The web address to put in links, when friends reach you through a tunnel or a proxy.",
)
trust_proxy = click.option(
    "--trust-proxy",
    is_flag=True,
    help="For a server behind a proxy: take each guest's address from X-Forwarded-For.",
)
