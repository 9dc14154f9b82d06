"""The last step of reading: fills in what the whole text implies, and checks it as one game.

The context holds all that has been read, and its refusals are the errors to show the user. A title
is any words that were passed over, unread, before the first cards. A blank deal has only scores. A
text that is still being entered `may_lack_dealer`, or have no deal at all.
"""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from cribbage.errors import CribbageError, Illegal, Unreadable
from cribbage.notation.reader import settings
from cribbage.notation.reader.context import Context
from cribbage.notation.written_game import Excerpt, WrittenDeal, WrittenGame, at_line
from cribbage.rules.seats import side_of
from cribbage.rules.setup import check_scores

_LIKE_SCORES = r"\d\d|\d\W+(?:to )?\d"
_Check = tuple[int, Callable[[], None]]
"""A line's number, and a function that raises an error if something is wrong there."""


def finish(context: Context, may_lack_dealer: bool) -> WrittenGame:
    """Return the game once its last line has been read, and add any faults to the refusals."""
    _settle_last_deal(context, may_lack_dealer)
    game = WrittenGame(
        players=context.players,
        target=context.target,
        match=context.settings.match,
        rules=list(dict.fromkeys(context.settings.rules)),
        deals=context.deals,
        passed_over=sorted(dict.fromkeys(context.passed_over), key=lambda excerpt: excerpt.line),
        assumptions=context.assumptions,
    )
    if context.refusals:
        # A deal may be missing, so the others cannot be checked against each other.
        context.refusals += _faults([(context.settings.match_line, partial(_check_match, game))])
        return game
    _pass_dealer_back(game)
    context.refusals += _faults(_checks(game, context, may_lack_dealer))
    if not game.deals and not may_lack_dealer:
        refusal = "There is no deal here. `cribbage rules writing` shows how to write one."
        context.refusals.append(Unreadable(refusal))
    if game.deals and _lacks_first_scores(game):
        game.deals[0].scores = (0,) * len(game.names)
        game.assumptions.append(
            "No scores are given before the first deal, so they are taken as 0."
        )
    return game


def _settle_last_deal(context: Context, may_lack_dealer: bool) -> None:
    """Settle the deal in hand. Any scores that close it are one more deal, which is blank."""
    if context.is_closed:
        context.next_deal(line=0)
    context.drop_closing()
    notes = context.notes
    # A dealer alone may be only a remark, such as "my deal next".
    has_dealer = notes.dealer is not None and (may_lack_dealer or context.is_first_deal)
    if notes.has_cards or notes.scores or notes.claims or notes.forgotten or has_dealer:
        context.settle_deal()


def _checks(game: WrittenGame, context: Context, may_lack_dealer: bool) -> list[_Check]:
    """Return each check that the whole game must pass."""
    deals = game.deals
    checks: list[_Check] = [(context.settings.match_line, partial(_check_match, game))]
    for title in context.titles:
        checks.append((title.line, partial(settings.check_title, context.settings, title.words)))
        checks.append((title.line, partial(_check_title_has_no_scores, game, title)))
    for deal in deals:
        checks.append((deal.line, partial(_check_scores, game, deal)))
    if not context.roster.standard_line:  # Only prose can be misread as another deal.
        for deal in deals[1:]:
            checks.append((deal.line, partial(_check_is_meant, game, deal)))
    if deals and not may_lack_dealer:
        checks.append((deals[0].line, partial(_check_dealer, deals[0])))
    return checks


def _faults(checks: list[_Check]) -> list[CribbageError]:
    """Run every check, and return the errors that they raise, each with its line's number."""
    faults: list[CribbageError] = []
    for line, check in checks:
        try:
            with at_line(line):
                check()
        except (Illegal, Unreadable) as fault:
            faults.append(fault)
    return faults


def _pass_dealer_back(game: WrittenGame) -> None:
    """Give a deal that has no dealer, and no play, the one before the next deal's."""
    for deal, following in reversed(list(pairwise(game.deals))):
        if following.is_dealer_known and not deal.is_dealer_known and not deal.play.plays:
            deal.dealer = (following.dealer - 1) % len(game.names)
            deal.is_dealer_known = True


def _lacks_first_scores(game: WrittenGame) -> bool:
    return not game.deals[0].scores and "scores" not in game.deals[0].forgotten


def _check_match(game: WrittenGame) -> None:
    if game.match and not game.match.is_open(len(game.names)):
        raise Illegal(settings.HOW_TO_WRITE_A_MATCH)


def _check_title_has_no_scores(game: WrittenGame, title: Excerpt) -> None:
    """Refuse a title with a number in it if the scores are missing, since it may hold them."""
    if game.deals and _lacks_first_scores(game) and re.search(_LIKE_SCORES, title.words):
        raise Unreadable(
            f'"{title.words}" may be the scores. Give each with its name, as in Ann 92, Dave 96.'
        )


def _check_is_meant(game: WrittenGame, deal: WrittenDeal) -> None:
    """Refuse a later deal that may be only a misreading of some last words on the one before."""
    has_substance = deal.scores or deal.forgotten or deal.play.plays
    if not (has_substance or deal.is_blank or deal.hands[game.players.writer].cards):
        raise Unreadable(
            "This seems to start another deal, but has no hand of yours. "
            "If it is about the deal before, check whose crib it says that was."
        )


def _check_dealer(deal: WrittenDeal) -> None:
    if not deal.is_dealer_known and "dealer" not in deal.forgotten:
        raise Unreadable('Say who dealt, as in "Dave dealt" or "my crib".')


def _check_scores(game: WrittenGame, deal: WrittenDeal) -> None:
    """Refuse scores that no game has. Only the last, with no deal after them, may end it."""
    scores = deal.scores
    if not scores:
        return
    is_result = deal is game.deals[-1] and deal is not game.deals[0] and deal.is_blank
    if is_result:
        players = len(scores)
        winners = {side_of(seat, players) for seat in range(players) if scores[seat] >= game.target}
        if len(winners) > 1:
            raise Illegal(
                f"Only one side can reach {game.target}. Give the scores as the first one did."
            )
        # `check_scores` is for a game still in play, so hold the winner one short of home.
        scores = tuple(min(score, game.target - 1) for score in scores)
    check_scores(scores, game.target)
