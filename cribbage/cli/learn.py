import click

from cribbage.cli import game_options


@click.command(short_help="Learn the game, or its tactics.")
@click.option(
    "--tactics", is_flag=True, help="Learn what to throw, what to lead, and how to play the board."
)
@click.option("--restart", is_flag=True, help="Begin again at the first lesson.")
@game_options.choose
def learn(tactics: bool, restart: bool) -> None:
    """Learn the game in about 15 minutes. It remembers where you stopped."""
    from cribbage.ui.modes import learning
    from cribbage.ui.modes.prompting import new_prompter

    if tactics:
        learning.learn_tactics(new_prompter(), restart)
    else:
        learning.learn(new_prompter(), restart)
