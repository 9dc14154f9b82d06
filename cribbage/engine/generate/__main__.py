"""`python -m cribbage.engine.generate` rebuilds the expert's data."""

from pathlib import Path

import click

from cribbage.engine.data_files import DATA
from cribbage.engine.generate.stages import STAGES, Generator

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("stages", nargs=-1, type=click.Choice(list(STAGES)))
@click.option("--folder", type=_FOLDER, default=DATA, help="Write the data here.")
@click.option(
    "--lessons",
    type=_FOLDER,
    default="build/lessons",
    show_default=True,
    help="Keep the lessons of the solved deals here.",
)
@click.option("--effort", type=click.FloatRange(0.001), default=1.0, help="Scale the work by this.")
def generate(stages: tuple[str, ...], folder: Path, lessons: Path, effort: float) -> None:
    """Build the expert's data, or only that of the named stages."""
    folder.mkdir(parents=True, exist_ok=True)
    generator = Generator(folder, lessons, effort)
    for stage in stages or STAGES:
        STAGES[stage](generator)


if __name__ == "__main__":
    generate()
