"""Defines the options that `host`, `join` and `serve` share."""

import click

name = click.option("--name", help="What the others see. It is remembered.")
server = click.option("--server", metavar="URL", help="Use this standing server.")
listen = click.option(
    "--listen", metavar="ADDRESS", help="Which of this computer's addresses to use."
)
port = click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    metavar="N",
    help="4121 unless given; 0 takes a free one.",
)
public_url = click.option(
    "--public-url", metavar="URL", help="The address for links, behind a proxy or tunnel."
)
trust_proxy = click.option(
    "--trust-proxy", is_flag=True, help="Believe the proxy's X-Forwarded-For."
)
