"""Turns each answer into its line of the written game, or refuses it with the cause.

Whether the cards of a line are possible is left to the reader of written games.
"""

import json
import re

from cribbage.errors import Illegal, Unreadable
from cribbage.notation import writing
from cribbage.notation.partial_cards import labels
from cribbage.notation.reader import standard_form, tokenizing
from cribbage.notation.reader.vocabulary import MEANINGS, Kind
from cribbage.notation.reading import read_scores
from cribbage.notation.written_hands import read_hand, read_plain_cards
from cribbage.rules.scoring import HAND_SIZE, MAX_SHOW
from cribbage.rules.seats import PLAYER_COUNTS, discard_size, side_count, side_of
from cribbage.rules.setup import TARGETS
from cribbage.ui.modes.entering.draft import Draft, Question
from cribbage.user_text import new_name

_DONT_KNOW = re.compile(
    r"\?+|(?:i )?(?:don|can)['\u2019]?t (?:know|remember|recall)|(?:i )?do not know|dk|idk|dunno"
    r"|(?:i )?forg[eo]t(?:ten)?|unknown|not sure|no idea|skip",
    re.IGNORECASE,
)
_ONLY_NUMBERS = re.compile(r"\d+(?:(?:[ ,/:-]+| (?:to|and|vs?) )\d+)+\.?", re.IGNORECASE)
_UNKNOWN_LINES = {
    Question.NAMES: "Players: Me, Opponent",
    Question.FIRST_SCORES: "Score: ?",
    Question.DEALER: "Dealer: ?",
    Question.DISCARD: "Threw: ?",
    Question.STARTER: "Cut: ?",
    Question.PLAY: "Play: ?",
    Question.CRIB: "Crib: ?",
    Question.SCORES: "Score: ?",
}


def line_for(draft: Draft, question: Question, answer: str) -> str:
    """Return the line that records an answer. A hand has its deal's heading above it."""
    is_unknown = bool(_DONT_KNOW.fullmatch(answer.rstrip(".")))
    if not answer and question not in (Question.NAMES, Question.FIRST_SCORES):
        raise Unreadable("Type the answer, or ? if you don't know.")
    if question is Question.HAND:
        heading = "" if draft.deal_number == 1 else f"\nDeal {draft.deal_number}\n"
        cards = "?" if is_unknown else _hand(draft, answer)
        return f"{heading}{_name(draft, draft.game.seat)}: {cards}"
    if is_unknown or (not answer and question is Question.NAMES):
        return _UNKNOWN_LINES[question]
    read_answer = {
        Question.NAMES: _names,
        Question.FIRST_SCORES: _first_scores,
        Question.DEALER: _dealer,
        Question.DISCARD: _discard,
        Question.STARTER: _starter,
        Question.PLAY: _play,
        Question.CRIB: _crib,
        Question.SCORES: scores_line,
    }[question]
    return read_answer(draft, answer)


def _name(draft: Draft, seat: int) -> str:
    return _written_name(draft.game.names[seat])


def _written_name(name: str) -> str:
    """Return a name as the file gives it: in quotes, if it could be taken for anything else."""
    is_pronoun = name.casefold() in ("me", "you", "opponent")
    is_plain = name.istitle() and not any(tokenizing.has_a_meaning(word) for word in name.split())
    return writing.quoted(name) if is_pronoun or is_plain else json.dumps(name, ensure_ascii=False)


def _names(_draft: Draft, answer: str) -> str:
    """Read the players, such as "Ann, Dave" or "me and Dave"."""
    typed = re.split(r" ?, ?(?:and )?| (?:and|&|vs?\.?|versus|against) ", answer.rstrip("."))
    if len(typed) == 1 and len(answer.split()) == 2:
        typed = answer.split()
    names = [new_name(name) for name in typed]
    if len(names) not in PLAYER_COUNTS:
        raise Unreadable("Give 2, 3 or 4 names, with commas between them, as in Ann, Dave.")
    names = [name.title() if name.islower() else name for name in names]
    return f"Players: {', '.join(_written_name(name) for name in names)}"


def _first_scores(draft: Draft, answer: str) -> str:
    """Read the scores at the start, and any length after them, as in "0-0 to 61"."""
    sides = side_count(len(draft.game.names))
    length = re.search(r"(?:^|[ ,])(?:game )?to (\d+)$", answer, re.IGNORECASE)
    target = str(TARGETS[0])
    # In "45 to 61" the last number is a score.
    if length and len(re.findall(r"\d+", answer)) != sides:
        target = length[1]
        answer = answer[: length.start()].strip(" ,")
    is_unknown = _DONT_KNOW.fullmatch(answer)
    scores = "?" if is_unknown else _scores(draft, answer or "-".join("0" * sides))
    return f"Game to {target}. Score: {scores}"


def scores_line(draft: Draft, answer: str) -> str:
    """Read the scores that stood on the board after a deal."""
    return f"Score after: {_scores(draft, answer)}"


def _scores(draft: Draft, answer: str) -> str:
    """Return each name with its score, from an answer such as "45-52" or "Dave 52, me 45".

    Scores without names begin with the writer's, and go round the table.
    """
    players = len(draft.game.names)
    sides = side_count(players)
    how = f"Type {sides} scores with yours first, as in {'-'.join(['45', '52', '60'][:sides])}."
    if _ONLY_NUMBERS.fullmatch(answer):
        answer = "-".join(re.findall(r"\d+", answer))
    if entries := standard_form.entries(answer):
        seats = [_seat(draft, entry.name, refusal=how) for entry in entries]
        scores = tuple(entry.points for entry in entries)
    else:
        try:
            scores, _ = read_scores(answer)
        except Unreadable:
            raise Unreadable(how) from None
        seats = [draft.game.seat + place for place in range(len(scores))]
    by_side = {side_of(seat, players): score for seat, score in zip(seats, scores, strict=True)}
    if len(scores) != sides or len(by_side) != sides:
        raise Unreadable(how)
    written = [f"{_name(draft, seat)} {by_side[side_of(seat, players)]}" for seat in range(players)]
    return ", ".join(written)


def _dealer(draft: Draft, answer: str) -> str:
    """Read who dealt, from an answer such as "Dave", "I did" or "his crib"."""
    person = re.sub(r"(?:['\u2019]s)?(?: (?:did|dealt|deals?|crib|was))?\.?$", "", answer, count=1)
    refusal = f"Type one of the names: {', '.join(draft.game.names)}."
    return f"Dealer: {_name(draft, _seat(draft, person, refusal))}"


def _seat(draft: Draft, person: str, refusal: str) -> int:
    """Return the seat meant by a name, the start of one, or a word such as "me" or "him"."""
    game = draft.game
    word = person.casefold()
    names = [name.casefold() for name in game.names]
    if word in names:
        return names.index(word)
    if MEANINGS.get(word) in (Kind.WRITER, Kind.YOU):
        return game.seat
    if MEANINGS.get(word) is Kind.OPPONENT and len(names) == 2:
        return 1 - game.seat
    seats = [seat for seat, name in enumerate(names) if name.startswith(word)]
    if len(seats) != 1:
        raise Unreadable(refusal)
    return seats[0]


def _hand(draft: Draft, answer: str) -> str:
    """Read a whole hand, or only the four cards kept, with any discard in brackets."""
    dealt = HAND_SIZE + discard_size(len(draft.game.names))
    if "?" in answer or "(" in answer:
        return answer  # The reader knows these forms.
    cards = read_plain_cards(answer, dealt).cards
    if len(cards) not in (HAND_SIZE, dealt):
        cards = read_hand(answer, HAND_SIZE).cards
    if len(cards) not in (HAND_SIZE, dealt):
        found = f"That is {len(cards)} cards. " if len(cards) > 1 else ""
        raise Illegal(f"{found}Type all {dealt}, or the 4 that you kept, as in 4h 5s 6d qc.")
    return labels(cards)


def _discard(draft: Draft, answer: str) -> str:
    size = discard_size(len(draft.game.names))
    cards = read_plain_cards(answer, size).cards
    if len(cards) != size:
        raise Illegal(f"A discard is {size} of the cards, not {len(cards)}.")
    return f"{_name(draft, draft.game.seat)} threw {labels(cards)}"


def _starter(_draft: Draft, answer: str) -> str:
    cards = read_plain_cards(answer, 1).cards
    if len(cards) != 1:
        raise Illegal(f"The starter is one card, not {len(cards)}.")
    return f"Cut: {labels(cards)}"


def _play(_draft: Draft, answer: str) -> str:
    return f"Play: {answer}"


def _crib(draft: Draft, answer: str) -> str:
    """Read the crib's four cards, or the other player's discard, or only the crib's points."""
    points = re.fullmatch(r"(\d\d?)(?: ?(?:points?|pts?))?", answer, re.IGNORECASE)
    if points and int(points[1]) <= MAX_SHOW:
        return f"Claim: Crib {points[1]}"
    game = draft.game
    cards = read_plain_cards(answer, HAND_SIZE).cards
    is_for_two = len(game.names) == 2
    if len(cards) == HAND_SIZE:
        return f"Crib: {labels(cards)}"
    cards = read_plain_cards(answer, 2).cards
    if is_for_two and len(cards) == 2:
        return f"{_name(draft, 1 - game.seat)} threw {labels(cards)}"
    raise Illegal("Type the crib's 4 cards, or the points that it counted.")
