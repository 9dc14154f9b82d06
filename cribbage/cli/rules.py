import click

from cribbage.ui.lessons import topics
from cribbage.ui.terminal.screen import Screen


@click.command(short_help="Learn the game.", epilog=f"Topics: {', '.join(topics.TOPICS)}.")
@click.argument("topic", required=False)
def rules(topic: str | None) -> None:
    """Learn the whole game, or one topic."""
    topics.teach(Screen(), topic)
