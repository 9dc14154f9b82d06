import click

from cribbage.ui.lessons import topics
from cribbage.ui.terminal.screen import Screen


@click.command(short_help="Read the rules.", epilog=f"Topics: {', '.join(topics.TOPICS)}.")
@click.argument("topic", nargs=-1)
def rules(topic: tuple[str, ...]) -> None:
    """Read the rules of the whole game, or of one topic."""
    screen = Screen()
    with screen.paged():
        topics.teach(screen, " ".join(topic) or None)
