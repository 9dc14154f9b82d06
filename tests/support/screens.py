"""Takes the screens that the README and the guide show, from the real program in a terminal.

Each is the `text` block under a comment such as `<!-- screen: hint -->`. To rewrite them:

python -m tests.support.screens
"""

import os
import re
from tempfile import TemporaryDirectory

from cribbage.store import paths, save_format
from tests.support.commands import run
from tests.support.games import ROOT, computer_game, record_of
from tests.support.terminal import Terminal

_PAGES = (ROOT / "README.md", ROOT / "docs" / "guide.md")
_SCREEN = re.compile(
    r"(?P<opening><!-- screen: (?P<name>.+) -->\n```text\n)(?P<text>[\s\S]*?)```\n"
)
_SEEDS_OF_PAST_GAMES = ("one", "two", "three")
"""A rating needs three games. The last is the one that is reviewed."""


def take():
    """Return each screen by its name. The data folder must be empty."""
    return _screens_of_a_deal() | _screens_after_some_games()


def shown():
    """Return each screen that the pages now show, by its name."""
    blocks = [block for page in _PAGES for block in _SCREEN.finditer(page.read_text("utf-8"))]
    return {block["name"]: block["text"].rstrip() for block in blocks}


def _screens_of_a_deal():
    screens = {}
    with Terminal("--seed", "demo", "--speed", "instant", means_positions=False) as terminal:
        screens["first deal"] = _from_line("Deal 1", terminal.text)
        terminal.type("h")
        screens["hint"] = _through_line("Type w", _from_line("Hint:", terminal.text))
        for line in ("4 k", "r", "9", "6"):
            terminal.type(line)
        screens["the play"] = _from_line("Discard 2 .* > 4 k", terminal.text)
    return screens


def _screens_after_some_games():
    """Store some short games, with the easy level in the player's seat, and look back at them."""
    for seed in _SEEDS_OF_PAST_GAMES:
        record = record_of(computer_game(seed, "easy", "normal", target=61))
        paths.usual_save().write_text(save_format.encode(record), "utf-8")
        stats = run("stats")  # This also adds the finished game to the history.
    with Terminal("review") as terminal:
        review = _through_line("At the end", _from_line("You (won|lost)", terminal.text))
    return {"review": review, "stats": stats.out.strip()}


def _from_line(beginning, text):
    """Return the text from the first line that begins with this pattern."""
    return text[re.search(f"^{beginning}", text, re.MULTILINE).start() :]


def _through_line(beginning, text):
    """Return the text up to the end of the first line that begins with this pattern."""
    return text[: re.search(f"^{beginning}.*", text, re.MULTILINE).end()]


def _rewrite_pages():
    with TemporaryDirectory() as folder:
        os.environ.update(CRIBBAGE_DATA=folder, COLUMNS="80")
        for name in ("CRIBBAGE_SAVE", "CRIBBAGE_SPOKEN"):
            os.environ.pop(name, None)
        screens = take()

    def filled(block):
        return f"{block['opening']}{screens[block['name']]}\n```\n"

    for page in _PAGES:
        page.write_text(_SCREEN.sub(filled, page.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    _rewrite_pages()
