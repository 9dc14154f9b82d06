import click

from cribbage.ui import teaching
from cribbage.ui.screen import Screen


@click.command(short_help="Learn the game.", epilog=f"Topics: {', '.join(teaching.TOPICS)}.")
@click.argument("topic", required=False)
def rules(topic: str | None) -> None:
    """Learn the whole game, or one topic."""
    teaching.teach(Screen(), topic)
