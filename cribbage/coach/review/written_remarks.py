"""Makes the sentences that tell a player how their written game was read, and what it lacks.

A written game is one that a player typed in, as a text. A gap is a reason why some of its choices
cannot be graded. An `owner` is a seat, for its hand, or `CRIB`.
"""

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


def remarks(written_game: WrittenGame, deals: Sequence[ReplayedDeal]) -> list[str]:
    """Return sentences on how the text was read, on its scores, and on what was not graded."""
    sentences = [_on_the_terms(written_game, deals[0]), *on_the_reading(written_game)]
    for deal in deals:
        sentences += _on_scores_that_differ(written_game, deal)
        sentences += _on_mid_deal_scores(written_game, deal)
        sentences += _on_counts_that_need_suits(written_game, deal)
    sentences += _on_the_counts(written_game, deals)
    return sentences + _on_what_is_ungraded(written_game, deals)


def on_the_reading(written_game: WrittenGame) -> list[str]:
    """Return sentences on whatever the reader took for granted or passed over."""
    return [*written_game.assumptions, *_on_words_passed_over(written_game)]


def _on_the_terms(written_game: WrittenGame, first_deal: ReplayedDeal) -> str:
    """Return words on whose game it is taken to be, how long it is, and how it starts."""
    players = written_game.players
    terms = f"a game to {written_game.target}"
    if written_game.match:
        terms += f", in a match to {written_game.match.length}"
    terms += "".join(f", with the {rule} rule" for rule in written_game.rules)
    sentence = f"This is {terms}."
    if players.has_real_name(written_game.seat):
        sentence = f"You are {written_game.names[written_game.seat]}, in {terms}."
    if not first_deal.has_scores:
        return sentence
    scores = first_deal.written.scores or ()
    side_scores = scores[: side_count(len(scores))]  # Any later seats are partners of these.
    standing = ", ".join(f"{players.whom(side)} {score}" for side, score in enumerate(side_scores))
    return (
        f"{sentence} It starts at {standing}, with {players.whose(first_deal.written.dealer)} crib."
    )


def _on_words_passed_over(written_game: WrittenGame) -> list[str]:
    """Return a sentence that quotes any title or other words that were given no meaning."""
    quotes = []
    for line, excerpts in groupby(written_game.passed_over, key=lambda excerpt: excerpt.line):
        words = " ... ".join(excerpt.words for excerpt in excerpts)
        words = "".join(char if char.isprintable() else " " for char in words)
        if len(words) > _LONGEST_QUOTE:
            words = words[:_LONGEST_QUOTE].rstrip(". ") + " ..."
        quotes.append(f'"{words}" (line {line})')
    unquoted_lines = len(quotes) - _MOST_QUOTED_LINES
    if unquoted_lines > 0:
        noun = "line" if unquoted_lines == 1 else "lines"
        quotes = [*quotes[:_MOST_QUOTED_LINES], f"and words on {unquoted_lines} more {noun}"]
    return [f"Passed over: {', '.join(quotes)}."] if quotes else []


def _on_scores_that_differ(written_game: WrittenGame, deal: ReplayedDeal) -> list[str]:
    """Return a sentence for each side whose next written score is not what its cards make."""
    following = written_game.deal_after(deal.number)
    board = written_game.scores_after(deal.number)  # These are the scores that the players pegged.
    if not (following and board):
        return []
    cards = [*(card for hand in deal.written.hands for card in hand.cards), deal.written.starter]
    has_every_suit = all(card and card.suit for card in cards)
    cause = (
        "a miscount" if has_every_suit else "a miscount, or points for suits that are not written"
    )
    sentences = []
    for side in range(side_count(len(written_game.names))):
        name = written_game.players.whom(side)
        counted = deal.tally.scores[side]
        if deal.is_counted(side) and counted != board[side]:
            sentences.append(
                f"Line {following.line} gives {name} {board[side]}, but the "
                f"cards make it {counted}. That is {cause}. The review goes on from {board[side]}."
            )
    return sentences


def _on_mid_deal_scores(written_game: WrittenGame, deal: ReplayedDeal) -> list[str]:
    """Return a sentence for each score in the middle of a deal that its cards never make."""
    sentences = []
    for line, seat, points in deal.written.passing_scores:
        if deal.is_counted(seat) and points not in _scores_stood_on(deal, seat):
            name = written_game.players.whom(seat)
            sentences.append(f"Line {line} gives {name} {points}, which the cards never make.")
    return sentences


def _scores_stood_on(deal: ReplayedDeal, seat: int) -> set[int]:
    """Return every score that a seat's side had during a deal, including the one it began on."""
    setup = deal.game.setup
    side = side_of(seat, setup.players)
    stood_on = {setup.scores[seat] if setup.scores else 0}
    for event in deal.game.events:
        if isinstance(event, events.Score) and side_of(event.seat, setup.players) == side:
            stood_on.add(event.total)
    # The tally goes on from where the cards give out, by the counts that the text gives.
    return stood_on | {scores[seat] for scores in deal.tally.steps}


def _on_counts_that_need_suits(written_game: WrittenGame, deal: ReplayedDeal) -> list[str]:
    """Return a sentence for each count that is right only with an unwritten flush or nobs."""
    written_deal = deal.written
    sentences = []
    for owner, claim in written_deal.claims.items():
        if counting_on.needs_unwritten_suits(written_deal, owner):
            sentences.append(
                f"In deal {deal.number}, {_hand_of(written_game, deal, owner)} is taken as "
                f"{claim.points}, with a flush or nobs in suits that are not written."
            )
    return sentences


def _on_the_counts(written_game: WrittenGame, deals: Sequence[ReplayedDeal]) -> list[str]:
    """Return a sentence that counts each hand that is known, in the last deal that has cards.

    Elsewhere the next scores tell the counts, and at the end of a game nobody wants them.
    """
    deal = next((deal for deal in reversed(deals) if not deal.written.is_blank), None)
    if not deal or deal.game.end:
        return []
    written_deal = deal.written
    counts = []
    for owner in [*range(len(written_game.names)), CRIB]:
        points = counting_on.points_by_the_cards(written_deal, owner)
        if points is not None and owner not in written_deal.uncounted:
            counts.append(f"{_hand_of(written_game, deal, owner)} counts {points}")
    return [f"In deal {deal.number}, {', '.join(counts)}."] if counts else []


def _hand_of(written_game: WrittenGame, deal: ReplayedDeal, owner: int) -> str:
    """Return words such as "your hand" for a seat, or "Dave's crib" for the `CRIB`."""
    if owner == CRIB:
        return f"{written_game.players.whose(deal.written.dealer)} crib"
    return f"{written_game.players.whose(owner)} hand"


def _on_what_is_ungraded(written_game: WrittenGame, deals: Sequence[ReplayedDeal]) -> list[str]:
    """Return a sentence that lists what was not graded, and in which deals, if anything."""
    deals_by_gap: dict[str, list[int]] = {}
    for deal in deals:
        seats = range(len(written_game.names))
        gaps = [
            _gap_in_words(written_game, gap, seat)
            for seat in seats
            for gap in gaps_of(written_game, deal, seat)
        ]
        for gap in dict.fromkeys(gaps):  # Some gaps have the same words for every seat.
            deals_by_gap.setdefault(gap, []).append(deal.number)
    listed = [f"{gap} ({_deal_numbers_in_words(numbers)})" for gap, numbers in deals_by_gap.items()]
    return [f"Not graded: {'; '.join(listed)}."] if listed else []


def _gap_in_words(written_game: WrittenGame, gap: Gap, seat: int) -> str:
    whose = written_game.players.whose(seat)
    return {
        Gap.SCORES: "every choice, for want of the scores or the dealer",
        Gap.DISCARD: f"{whose} discard, which is not known",
        Gap.KEEP: f"{whose} play, for want of all four cards",
        Gap.PLAY: "the play that is not written",
    }[gap]


def _deal_numbers_in_words(numbers: Iterable[int]) -> str:
    """Return some deals' numbers, with any run of them shortened, as in "deals 1 to 4, 7"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    parts = [f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs]
    is_one_deal = len(runs) == 1 and len(runs[0]) == 1
    return f"{'deal' if is_one_deal else 'deals'} {', '.join(parts)}"
