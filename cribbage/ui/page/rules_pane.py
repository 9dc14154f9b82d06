"""Writes out the rules as one table plays them, for the Rules pane of the guest's page."""

from cribbage.rules.match import SKUNK_POINTS, WIN_POINTS
from cribbage.rules.setup import SKUNK_LINES
from cribbage.table.messages import TableTerms
from cribbage.ui.page.transcript import Json
from cribbage.ui.words import house_rule_words


class _Item(str):
    """A line that the page draws as an item of a list, rather than as a paragraph."""


_SIDES = {
    2: "You play against one other player.",
    3: "Three play, each for themselves.",
    4: "Four play, as partners. Your partner sits opposite, and you share one score.",
}
_DISCARDS = {
    2: "You get six cards. Keep four, and put two in the crib.",
    3: "You get five cards. Keep four, and put one in the crib. It gets one more from the deck.",
    4: "You get five cards. Keep four, and put one in the crib.",
}
_COUNTING = {
    "confirm": "At this table hands are counted for you. Tap Continue when you have seen each.",
    "auto": "At this table hands are counted for you. A tap skips ahead.",
    "self": "At this table you count your own hand, and claim its total. You always get its "
    "true score, and are shown what you missed.",
    "muggins": "At this table you count your own hand, with muggins. If you claim too little, "
    "the opponent on your left gets what you missed. If you claim too much, you get the true "
    "score and they get the excess.",
}
_PLAY = [
    "The player on the dealer's left leads. You take turns to lay a card, and each adds to the "
    "count. An ace counts 1, and a jack, queen or king 10.",
    _Item("Making the count 15 or 31: 2"),
    _Item("A pair with the last card: 2. Three alike in a row make 6, and four 12."),
    _Item("A run of three or more with the last cards, in any order: 1 a card"),
    "The count may not pass 31. If none of your cards fits, that is a go, and it is said for you. "
    "When nobody can play, whoever played last gets 1, unless they made 31. The cards turn over, "
    "and the count starts again. The last card of all also gets 1.",
]
_SHOW = [
    "Each hand now scores, with the starter as its fifth card. The dealer's left goes first. The "
    "dealer goes last, and then scores the crib. A card can be used many times.",
    _Item("Each set of cards that adds up to 15: 2"),
    _Item("Each pair: 2"),
    _Item("Each run of three or more: 1 a card. Aces are low."),
    _Item("A flush, your four cards in one suit: 4, or 5 with the starter. A crib needs all five."),
    _Item("Nobs, the jack of the starter's suit: 1"),
]


def sections(terms: TableTerms, players: int) -> list[Json]:
    """Return the rules as titled sections of lines, in the order of a deal."""
    lines_by_title = {
        "The aim": _aim(terms, players),
        "The deal": _deal(players),
        "The play": _PLAY,
        "The show": [*_SHOW, _COUNTING[terms.counting]],
    }
    return [
        {"title": title, "lines": [_line(words) for words in lines]}
        for title, lines in lines_by_title.items()
    ]


def _aim(terms: TableTerms, players: int) -> list[str]:
    """Return the paragraphs on how a game is won, with any match and house rules."""
    skunk_line = SKUNK_LINES[terms.target][0]
    paragraphs = [
        f"{_SIDES[players]} The first to reach {terms.target} points wins at once, even in the "
        f"middle of a deal. A loser with under {skunk_line} is skunked.",
        "The board keeps the score. Each side has two pegs, and the back one jumps over the front.",
    ]
    if terms.match:
        paragraphs.append(
            f"This is a match to {terms.match}. A win is worth {WIN_POINTS}, and a skunk "
            f"{SKUNK_POINTS}. The loser of a game deals first in the next."
        )
    for rule in house_rule_words.in_force(terms):
        paragraphs.append(f"The {rule.title} is on. {rule.effect}")
    return paragraphs


def _deal(players: int) -> list[str]:
    return [
        f"{_DISCARDS[players]} The crib is an extra hand, which scores for the dealer. The deal "
        "passes to the left each time.",
        "Then the starter is turned up. If it is a jack, the dealer gets 2 for his heels.",
    ]


def _line(words: str) -> Json:
    return {"words": str(words), "is_item": isinstance(words, _Item)}
