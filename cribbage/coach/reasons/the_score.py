"""The principles of playing to the score. Each gives an aim, and the others give its means."""

from functools import lru_cache

from cribbage.coach.reasons import phrases
from cribbage.coach.reasons.comparison import Comparison, Option
from cribbage.coach.reasons.discard_principles import FOR_THE_PLAY, FOR_THE_SHOW
from cribbage.coach.reasons.looking_ahead import LOOKING_AHEAD
from cribbage.coach.reasons.phrases import cards, the
from cribbage.coach.reasons.principle import Case, Found, Principles, cases, weightiest
from cribbage.coach.reasons.replies import REPLIES, REPLY
from cribbage.engine import odds
from cribbage.engine.ratings import DiscardRating
from cribbage.engine.working import Scoring
from cribbage.rules.cards import unseen_cards
from cribbage.rules.scoring import show_parts, show_points, total

THE_SCORE = Principles()
_LIKELY_TO_END = 0.35
"""From this chance that the game ends in this deal, a choice is about how it ends."""
_ALL = 2
"""More than any gap, for a principle that leaves nothing to explain."""
_A_USUAL_HAND = 10
"""With its pegging."""
_NEARLY_HOME = 20
_SELDOM = 0.15
_SOME, _MUCH, _MOST = 1 / 3, 1 / 2, 3 / 4
"""Shares of a gap, or of a chance, for which an aim may have to account."""
_MAIN_MEANS = 0.25
"""Its least share of all that the attack gains, or the defence."""
_FEWER_POINTS = 0.1
_A_RANK = 3
"""Starters: a smaller difference is not worth naming."""
_GIVE_OR_TAKE = 3
"""Points: how far the pegging and the crib may well fall from their averages."""


@lru_cache(maxsize=1)
def of_the_cards(pair: Comparison) -> list[Found]:
    """Each aim looks among these for its means, so they are measured once."""
    chapter = FOR_THE_SHOW | FOR_THE_PLAY if pair.view.ask == "discard" else REPLIES | LOOKING_AHEAD
    return cases(chapter.values(), pair)


def _may_end(pair: Comparison) -> bool:
    return 1 - min(pair.best.worked.ends.later, pair.other.worked.ends.later) >= _LIKELY_TO_END


def _hand(pair: Comparison, option: Option | None = None) -> int:
    """What the seat is sure to count."""
    view, rating = pair.view, (option or pair.best).worked.rating
    if isinstance(rating, DiscardRating):
        return rating.least
    if not view.starter:
        return 0
    thrown = show_parts(view.discarded, view.starter) if view.own_crib and view.discarded else ()
    return show_points(view.kept, view.starter) + total(p for p in thrown if p.kind != "flush")


def _own_points(pair: Comparison, option: Option) -> float:
    points = option.worked.points
    return points.hand + points.now + points.our_pegging + points.crib * pair.view.own_crib


def _aim(pair: Comparison, attacks: bool, standing: str, *ends: str) -> Case | None:
    """With its weightiest means. Failing that, with how often the game ends in those ways.

    Averages of points understate a gap near home, so they only share it between attack and defence.
    """
    best, other = (
        sum(getattr(o.worked.ends, end) for end in ends) for o in (pair.best, pair.other)
    )
    is_pegged = bool(ends) and all(end.endswith("peg") for end in ends)
    found = weightiest(
        (principle, case)
        for principle, case in of_the_cards(pair)
        if principle.attacks == attacks and not (is_pegged and principle in FOR_THE_SHOW.values())
    )
    by_means, parts = found[1].gain if found else 0, pair.parts
    own, rest = (
        max(pair.pegging_gain(side), 0)
        + max(parts.hand * side, 0)
        + max(parts.crib * (side == pair.view.own_crib), 0)
        for side in (attacks, not attacks)
    )
    share = own / (own + rest) if own + rest else 1 / 2
    gain = max(own, by_means, share * min(abs(best - other), pair.graded.match_cost))
    if found and by_means >= own * _MAIN_MEANS:
        return Case(gain, f"{standing} {found[1].evidence}".strip())
    if not ends:
        return None
    often = phrases.how_often(best, other)
    verb = "peg out" if is_pegged else "go out in this deal"
    words = f"After {pair.best.name} {'you' if attacks else 'they'} {verb} {often}"
    return Case(gain, f"{standing} {words} {pair.after_the_other()}.")


@THE_SCORE.add(
    "Go out when you can.",
    "peg 2S 7S 7H 8S --played 2C --starter QS --discarded 4H-4C --dealer "
    "--scores 119-114 --chose 7S",
    attacks=True,
)
def go_out(pair: Comparison) -> Case | None:
    view, card = pair.view, pair.best.card
    if view.ask != "play" or odds.points_now(view, card) < view.needs(view.seat):
        return None
    words = f"You need {view.needs(view.seat)}, and {the(card)} pegs {odds.points_now(view, card)}."
    return Case(_ALL, words)


@THE_SCORE.add(
    "In a match, play for the skunk line.",
    "discard 5S 5H 8D 9H 9D KC --pone --scores 80-118 --match 7",
)
def mind_the_skunk(pair: Comparison) -> Case | None:
    best, other = pair.best.worked.rating.chances, pair.other.worked.rating.chances
    gives = (best.skunk or 0), (other.skunk or 0)
    takes = (best.skunked or 0), (other.skunked or 0)
    is_escape = takes[1] - takes[0] > gives[0] - gives[1]
    often = phrases.how_often(*(takes if is_escape else gives))
    words = f"After {pair.best.name} you {'are skunked' if is_escape else 'skunk them'}"
    gain = pair.graded.match_cost - (best.win - other.win)
    return Case(gain, f"{words} {often} {pair.after_the_other()}.") if pair.view.match else None


@THE_SCORE.add(
    "When one card can put them out, leave one that they seldom hold.",
    "peg 6S 9H TS TH --played 8S --starter 2C --discarded 3C-7H --dealer "
    "--scores 118-119 --chose 9H",
)
def deny_the_last_points(pair: Comparison) -> Case | None:
    view, seat = pair.view, odds.next_player(pair.view) if pair.view.ask == "play" else None
    if seat is None:
        return None

    def goes_out(each: Scoring) -> bool:
        return REPLY(each) and each.points >= view.needs((view.seat + each.side) % view.players)

    best, other = pair.best.chance(goes_out), pair.other.chance(goes_out)
    if (other - best) * pair.best.worked.rating.chances.win < _MUCH * pair.graded.match_cost:
        return None
    who = "The next player needs" if view.players == 3 else "They need"
    outs = phrases.ranks(each.card for each in pair.other.worked.scorings if goes_out(each))
    words = f"{who} {view.needs(seat)}, and {outs} does it on {the(pair.other.card)}"
    often = phrases.how_often(other, best, "replies")
    return Case(_ALL, f"{words}: {often} on {the(pair.best.card)}.")


@THE_SCORE.add(
    "When your hand is enough and counts first, play safe.",
    "discard 3S 4D 5H 6D 7C 9C --pone --scores 116-113",
)
def stay_out_of_trouble(pair: Comparison) -> Case | None:
    need, hand = pair.view.needs(pair.view.seat), _hand(pair)
    ends = pair.best.worked.ends
    if pair.view.place or hand < need or pair.shift.they_peg >= 0 or ends.we_count < _SELDOM:
        return None
    return _aim(pair, False, f"You need {need}, and are sure to count {hand}.", "they_peg")


@THE_SCORE.add(
    "Near home, keep the hand that is surest to be enough.",
    "discard 7D 8H 8D TH JS KD --pone --scores 114-108 --chose 8H-KD",
    attacks=True,
)
def keep_enough(pair: Comparison) -> Case | None:
    view, points = pair.view, pair.best.worked.points
    if view.ask != "discard" or not _may_end(pair) or pair.shift.we_count <= 0:
        return None
    need, starters = view.needs(view.seat), unseen_cards(view.hand)
    shows = [odds.shows(option.left, starters) for option in (pair.best, pair.other)]
    likely = need - round(points.our_pegging + (points.crib if view.own_crib else 0))
    reach = {
        aim: [sum(show >= aim for show in each) for each in shows]
        for aim in range(max(likely - 1, 1), min(likely + _GIVE_OR_TAKE, need) + 1)
    }
    if not reach or view.players == 4:
        return None
    aim = max(reach, key=lambda t: (reach[t][0] - reach[t][1]) / (_GIVE_OR_TAKE + abs(t - likely)))
    aim = need if _hand(pair) >= need and need in reach else aim
    best, other = reach[aim]
    if best - other < _A_RANK:
        return None
    words = f"You need {need}."
    if aim < need:
        rest = "Pegging and crib" if view.own_crib else "Pegging"
        words += f" {rest} may bring {need - aim}, so you want {aim} in hand."
    words += f" Of the {len(starters)} starters, {best} give you that"
    by_starters = min((best - other) / len(starters), _goes_out_more(pair))
    gain = max(pair.parts.hand + max(pair.parts.position, 0), by_starters)
    return Case(gain, f"{words}, against {other} if you throw {cards(pair.other.cards)}.")


def _goes_out_more(pair: Comparison) -> float:
    return (pair.shift.we_peg + pair.shift.we_count) * _may_end(pair)


@THE_SCORE.add(
    "When pegging can win the game, peg all you can.",
    "discard AS 2H 4D JC JS QH --dealer --scores 118-117",
    attacks=True,
)
def peg_out_first(pair: Comparison) -> Case | None:
    view, gained = pair.view, _goes_out_more(pair)
    first = (view.dealer + 1) % view.players
    is_a_race = not view.is_ally(first) and view.needs(first) <= _A_USUAL_HAND
    if gained <= 0 or pair.best.worked.ends.we_peg < _SOME * pair.graded.best.chances.win:
        return None
    if pair.shift.we_peg <= (0 if is_a_race else _MUCH * gained):
        return None
    standing = f"You need {view.needs(view.seat)}."
    if is_a_race:
        standing += f" They need {view.needs(first)}, and count first."
    return _aim(pair, True, standing, "we_peg", *["we_count"] * (pair.shift.we_count < -gained))


@THE_SCORE.add(
    "When your hand may fall short, go after every point.",
    "discard 4S 7C 8S 9D QD KD --pone --scores 111-113 --chose 4S-QD",
    attacks=True,
)
def make_up_the_shortfall(pair: Comparison) -> Case | None:
    need, hand = pair.view.needs(pair.view.seat), _hand(pair)
    if (
        _goes_out_more(pair) < _SOME * pair.graded.match_cost
        or max(hand, _hand(pair, pair.other)) >= need
        or _own_points(pair, pair.best) <= _own_points(pair, pair.other)
    ):
        return None
    held = f", and are sure of {hand}" if pair.view.starter else ""
    return _aim(pair, True, f"You need {need}{held}.", "we_peg", "we_count")


@THE_SCORE.add(
    "When they may go out, give nothing away.",
    "peg 2S 2C 7C 9S --played 9D --starter 4D --discarded JC-QD --scores 114*-110",
)
def hold_them_back(pair: Comparison) -> Case | None:
    view, least = pair.view, min(pair.view.needs(seat) for seat in pair.view.rivals)
    held_back = -pair.shift.they_peg - pair.shift.they_count
    if least > _NEARLY_HOME or held_back < _SOME * pair.graded.match_cost:
        return None
    if (
        pair.shift.we_peg > 0
        and pair.best.worked.ends.we_peg > _MOST * pair.graded.best.chances.win
    ):
        return None
    standing = f"A rival needs {least}." if view.players == 3 else f"They need {least}."
    if view.players == 2 and view.place:
        standing = f"They need {least}, and count first."
    return _aim(pair, False, standing, "they_peg", "they_count")


def _leaning(pair: Comparison, attacks: bool) -> Case | None:
    """Where the best has fewer points, and is right only because one side's matter more."""
    mine, theirs = pair.point_worth[0], -min(pair.point_worth[1:])
    if pair.graded.best.points + _FEWER_POINTS > pair.graded.made.points:
        return None
    if not (mine > theirs) == (pair.graded.best.chances.win < 1 / 2) == attacks:
        return None
    return _aim(pair, attacks, standing="")


@THE_SCORE.add(
    "When average cards would lose, play on and take risks.",
    "peg 2C 3H JH QC --played 3C --starter QH --discarded 6S-6C --dealer --scores 66-74 --chose QC",
    attacks=True,
)
def play_on(pair: Comparison) -> Case | None:
    return _leaning(pair, attacks=True)


@THE_SCORE.add(
    "When average cards would win, play off and take no risks.",
    "peg 4H 5C 6H JC --played QS --starter 3C --discarded 2C-3S --dealer --scores 70-81 --chose 5C",
)
def play_off(pair: Comparison) -> Case | None:
    return _leaning(pair, attacks=False)
