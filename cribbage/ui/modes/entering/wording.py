"""The questions of `enter`, and the lines that show what each answer has come to."""

from cribbage.notation import counting_on
from cribbage.notation.replaying import ReplayedDeal
from cribbage.notation.written_game import CRIB, WrittenGame
from cribbage.rules import events
from cribbage.rules.cards import in_order
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size, round_from, side_count
from cribbage.ui.modes.entering.draft import Draft, Question
from cribbage.ui.terminal.display import Display
from cribbage.ui.words import counting
from cribbage.ui.words.names import Names

HELP = (
    "Type cards as you would say them, as in 4h 10 queen. Suits matter only for a flush or nobs. "
    "At any question:"
)
COMMANDS = {
    "?": "you don't know",
    "back": "take back the last answer",
    "score 61-66": "the board showed other scores",
    "done": "that is all: review the game",
    "quit": "leave, and carry on later",
}


def names_of(game: WrittenGame) -> Names:
    seats = tuple(game.players.name(seat) for seat in range(len(game.names)))
    return Names(seats, you=game.seat)


def question(draft: Draft, asked: Question) -> str:
    """Return the words of a question."""
    players = len(draft.game.names)
    zeros = "-".join("0" * side_count(players))
    if asked is Question.PLAY:
        return _play_question(draft)
    if asked is Question.CRIB and players == 2 and draft.deals[-1].knows_the_hand(draft.game.seat):
        other = names_of(draft.game).whose(1 - draft.game.seat)
        return f"The crib: {other} 2 cards, or its points"
    return {
        Question.NAMES: "Who played? You first, as in Ann, Dave",
        Question.FIRST_SCORES: f'Scores at the start, yours first. Add "to 61" if so [{zeros}]',
        Question.DEALER: "Who dealt?",
        Question.HAND: f"Your {HAND_SIZE + discard_size(players)} cards",
        Question.DISCARD: "You threw",
        Question.STARTER: "The starter",
        Question.CRIB: "The crib: its 4 cards, or its points",
        Question.SCORES: "Scores after that deal, yours first",
    }[asked]


def _play_question(draft: Draft) -> str:
    """Ask for the whole play or, once some of it is given, for the rest."""
    deal = draft.deals[-1]
    names = names_of(draft.game)
    if deal.written.play.plays:
        view = deal.game.view(draft.game.seat)
        return f"Count {view.count}, {names.whose(view.waiting[0])} turn. The next cards"
    if not deal.written.is_dealer_known:
        return "The play, with who led, as in me 4 8 q"
    leader = (deal.written.dealer + 1) % names.players
    return f"The play, every card in order from {names.whose(leader)} lead"


def heading(draft: Draft) -> tuple[str, str]:
    """Return the words that open the next deal, and its scores if they are known."""
    names = names_of(draft.game)
    words = f"Deal {draft.deal_number}."
    if draft.dealer is not None:
        words += f" {names.whose(draft.dealer, opening=True)} crib."
    return words, names.standing(draft.scores) if draft.scores else ""


def story(screen: Display, game: WrittenGame, deal: ReplayedDeal) -> list[str]:
    """Return a line for each card played in a deal, each score in its play, and each count."""
    names = names_of(game)
    lines = []
    calls = iter(calls_of(deal))
    cards_played = 0
    for event in deal.events():
        match event:
            case events.Play():
                cards_played += 1
                card = screen.cards([event.card])
                lines.append(f"{names.does(event.seat, 'play')} {card}: {next(calls)}")
            case events.Score(source="go"):
                why = "last" if cards_played == HAND_SIZE * names.players else "the go"
                lines.append(f"{names.does(event.seat, 'peg')} 1 for {why}")
            case events.Score(source="heels") if deal.written.is_dealer_known:
                lines.append(f"{names.does(event.seat, 'peg')} 2 for his heels")
    if deal.written.has_whole_play:
        lines += _counts(screen, names, deal)
    return lines


def calls_of(deal: ReplayedDeal) -> list[str]:
    """Return what is called as each card is played, such as "12" or "15 for 2, run for 3"."""
    calls = []
    for event in deal.game.events:
        if isinstance(event, events.Play):
            calls.append(str(event.count))
        elif isinstance(event, events.Score) and event.source == "play":
            for part in event.parts:
                is_count = part.kind in ("fifteen", "thirty-one")
                calls[-1] += f" for {part.points}" if is_count else f", {counting.call(part)}"
    return calls


def _counts(screen: Display, names: Names, deal: ReplayedDeal) -> list[str]:
    """Return a line for each hand and crib that can be counted, unless the game ended before it."""
    written = deal.written
    owners = [*round_from(written.dealer, names.players), CRIB]
    if deal.game.end and deal.has_scores:
        shown = [event for event in deal.game.events if isinstance(event, events.Score)]
        owners = owners[: sum(1 for event in shown if event.source in ("hand", "crib"))]
    lines = []
    for owner in owners:
        points = counting_on.points_by_the_cards(written, owner)
        cards = written.cards_shown_by(owner)
        if points is not None and cards:
            whose = names.whose(written.dealer if owner == CRIB else owner, opening=True)
            noun = "crib" if owner == CRIB else "hand"
            lines.append(f"{whose} {noun}, {screen.cards(in_order(cards))}, counts {points}")
    return lines


def result(draft: Draft) -> str:
    """Return the sentence that says who won a game that is over."""
    last = draft.deals[-1]
    scores = draft.game.scores_after(last.number) or last.tally.scores
    names = names_of(draft.game)
    winner = scores.index(draft.game.target)
    return f"{names.team_does(winner, 'win')}: {names.standing(scores)}."
