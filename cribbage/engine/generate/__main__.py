"""`python -m cribbage.engine.generate` rebuilds the tables."""

from pathlib import Path

import click

from cribbage.engine.data_files import DATA
from cribbage.engine.generate.stages import STAGES, Generator


@click.command()
@click.argument("stages", nargs=-1, type=click.Choice(list(STAGES)))
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), default=DATA)
@click.option("--effort", type=click.FloatRange(0.001), default=1.0, help="Scales the self-play.")
def generate(stages: tuple[str, ...], folder: Path, effort: float) -> None:
    """Build the expert's tables, or only those of the named stages."""
    folder.mkdir(parents=True, exist_ok=True)
    for stage in stages or STAGES:
        STAGES[stage](Generator(folder, effort))


if __name__ == "__main__":
    generate()
