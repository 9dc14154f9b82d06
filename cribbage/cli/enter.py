from pathlib import Path

import click

from cribbage.cli import options
from cribbage.errors import CribbageError


@click.command(short_help="Put in a game from a real board.")
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@options.save
def enter(file: Path, save: Path | None) -> None:
    """Put in a game from a real board, by answering questions. You can then have it reviewed.

    For example: cribbage enter game.txt

    FILE is any name that you choose. Each answer is saved there, so you can stop at any time, and
    type the same command to carry on.
    """
    from cribbage.ui.modes.entering.interview import Interview

    def read_file() -> str:
        if not file.exists():
            return ""
        with file.open("rb") as opened:
            return "".join(f"{line}\n" for line in options.read_text(opened).splitlines())

    is_special = str(file) == "-" or (file.exists() and not file.is_file())
    if is_special:
        raise click.UsageError("Give the name of a file to write the game in, such as game.txt.")
    if not file.resolve().parent.is_dir():
        raise CribbageError("There is no such folder.", file.parent)
    Interview(file, read_file, save).run()
