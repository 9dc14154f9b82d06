import click


@click.command(short_help="Learn by playing.")
@click.option("--restart", is_flag=True, help="Begin again at the first lesson.")
def learn(restart: bool) -> None:
    """Learn the game in about ten minutes. It remembers where you stopped."""
    from cribbage.ui.game.commands import new_prompter
    from cribbage.ui.modes import learning

    learning.learn(new_prompter(), restart)
