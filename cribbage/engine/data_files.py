"""Where the generated tables live."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
