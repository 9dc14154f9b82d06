"""The sentences that tell a player how their written game was read, and what it lacks."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from cribbage.coach.review.written_gaps import Gap, gaps_of
from cribbage.notation import counting_on
from cribbage.notation.replaying import ReplayedDeal
from cribbage.notation.written_game import CRIB, WrittenGame
from cribbage.rules import events
from cribbage.rules.seats import side_count, side_of

_MOST_QUOTED_LINES = 8
_LONGEST_QUOTE = 60


def remarks(text: WrittenGame, deals: Sequence[ReplayedDeal]) -> list[str]:
    """Return sentences on how the text was read, on its scores, and on what was not graded."""
    found = [_on_the_terms(text, deals[0]), *on_the_reading(text)]
    for deal in deals:
        found += _on_the_board(text, deal)
        found += _on_passing_scores(text, deal)
        found += _on_counts_that_need_suits(text, deal)
    found += _on_the_counts(text, deals)
    return found + _on_what_is_ungraded(text, deals)


def on_the_reading(text: WrittenGame) -> list[str]:
    """Return sentences on whatever the reader took for granted or passed over."""
    return [*text.assumptions, *_on_words_passed_over(text)]


def _on_the_terms(text: WrittenGame, first_deal: ReplayedDeal) -> str:
    """Say whose game it is taken to be, how long it is, and how it starts."""
    players = text.players
    terms = f"a game to {text.target}"
    if text.match:
        terms += f", in a match to {text.match.length}"
    terms += "".join(f", with the {rule} rule" for rule in text.rules)
    sentence = f"This is {terms}."
    if players.has_real_name(text.seat):
        sentence = f"You are {text.names[text.seat]}, in {terms}."
    if not first_deal.has_scores:
        return sentence
    scores = first_deal.written.scores or ()
    sides = scores[: side_count(len(scores))]
    standing = ", ".join(f"{players.whom(side)} {score}" for side, score in enumerate(sides))
    return (
        f"{sentence} It starts at {standing}, with {players.whose(first_deal.written.dealer)} crib."
    )


def _on_words_passed_over(text: WrittenGame) -> list[str]:
    """Return a sentence that quotes any title or other words that were given no meaning."""
    quotes = []
    for line, excerpts in groupby(text.passed_over, key=lambda excerpt: excerpt.line):
        words = " ... ".join(excerpt.words for excerpt in excerpts)
        words = "".join(char if char.isprintable() else " " for char in words)
        if len(words) > _LONGEST_QUOTE:
            words = words[:_LONGEST_QUOTE].rstrip(". ") + " ..."
        quotes.append(f'"{words}" (line {line})')
    if (more := len(quotes) - _MOST_QUOTED_LINES) > 0:
        quotes[_MOST_QUOTED_LINES:] = [f"and words on {more} more line{'s' if more > 1 else ''}"]
    return [f"Passed over: {', '.join(quotes)}."] if quotes else []


def _on_the_board(text: WrittenGame, deal: ReplayedDeal) -> list[str]:
    """Return a sentence for each side whose next written score is not what its cards make."""
    following = text.deal_after(deal.number)
    board = text.scores_after(deal.number)  # These are the scores that the players pegged.
    if not (following and board):
        return []
    cards = [*(card for hand in deal.written.hands for card in hand.cards), deal.written.starter]
    has_every_suit = all(card and card.suit for card in cards)
    cause = (
        "a miscount" if has_every_suit else "a miscount, or points for suits that are not written"
    )
    found = []
    for side in range(side_count(len(text.names))):
        counted = deal.tally.scores[side]
        if deal.is_counted(side) and counted != board[side]:
            found.append(
                f"Line {following.line} gives {text.players.whom(side)} {board[side]}, but the "
                f"cards make it {counted}. That is {cause}. The review goes on from {board[side]}."
            )
    return found


def _on_passing_scores(text: WrittenGame, deal: ReplayedDeal) -> list[str]:
    """Return a sentence for each score in the middle of a deal that its cards never make."""
    players = len(text.names)
    found = []
    for line, seat, points in deal.written.passing_scores:
        stood_on = {deal.game.setup.scores[seat] if deal.game.setup.scores else 0}
        stood_on |= {scores[seat] for scores in deal.tally.steps}
        for event in deal.game.events:
            if isinstance(event, events.Score) and side_of(event.seat, players) == side_of(
                seat, players
            ):
                stood_on.add(event.total)
        if deal.is_counted(seat) and points not in stood_on:
            name = text.players.whom(seat)
            found.append(f"Line {line} gives {name} {points}, which the cards never make.")
    return found


def _on_counts_that_need_suits(text: WrittenGame, deal: ReplayedDeal) -> list[str]:
    """Return a sentence for each count that is trusted because suits that are missing allow it."""
    written = deal.written
    found = []
    for owner, claim in written.claims.items():
        if counting_on.needs_unwritten_suits(written, owner):
            found.append(
                f"In deal {deal.number}, {_hand_of(text, deal, owner)} is taken as "
                f"{claim.points}, with a flush or nobs in suits that are not written."
            )
    return found


def _on_the_counts(text: WrittenGame, deals: Sequence[ReplayedDeal]) -> list[str]:
    """Return a sentence that counts each hand that is known, in the last deal that has cards.

    Elsewhere the next scores tell the counts, and at the end of a game nobody wants them.
    """
    deal = next((deal for deal in reversed(deals) if not deal.written.is_blank), None)
    if not deal or deal.game.end:
        return []
    written = deal.written
    counts = []
    for owner in [*range(len(text.names)), CRIB]:
        points = counting_on.points_by_the_cards(written, owner)
        if points is not None and owner not in written.uncounted:
            counts.append(f"{_hand_of(text, deal, owner)} counts {points}")
    return [f"In deal {deal.number}, {', '.join(counts)}."] if counts else []


def _hand_of(text: WrittenGame, deal: ReplayedDeal, owner: int) -> str:
    """Return words such as "your hand" for a seat, or "Dave's crib" for the `CRIB`."""
    if owner == CRIB:
        return f"{text.players.whose(deal.written.dealer)} crib"
    return f"{text.players.whose(owner)} hand"


def _on_what_is_ungraded(text: WrittenGame, deals: Sequence[ReplayedDeal]) -> list[str]:
    """Return a sentence that lists what was not graded, and in which deals, if anything."""
    deals_by_gap: dict[str, list[int]] = {}
    for deal in deals:
        seats = range(len(text.names))
        gaps = [_in_words(text, gap, seat) for seat in seats for gap in gaps_of(text, deal, seat)]
        for gap in dict.fromkeys(gaps):
            deals_by_gap.setdefault(gap, []).append(deal.number)
    listed = [f"{gap} ({_numbered(numbers)})" for gap, numbers in deals_by_gap.items()]
    return [f"Not graded: {'; '.join(listed)}."] if listed else []


def _in_words(text: WrittenGame, gap: Gap, seat: int) -> str:
    whose = text.players.whose(seat)
    return {
        Gap.SCORES: "every choice, for want of the scores or the dealer",
        Gap.DISCARD: f"{whose} discard, which is not known",
        Gap.KEEP: f"{whose} play, for want of all four cards",
        Gap.PLAY: "the play that is not written",
    }[gap]


def _numbered(numbers: Iterable[int]) -> str:
    """Return some deals' numbers, with any run of them shortened, as in "deals 1 to 4, 7"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    parts = [f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs]
    is_one_deal = len(runs) == len(runs[0]) == 1
    return f"{'deal' if is_one_deal else 'deals'} {', '.join(parts)}"
