"""A guest's session: what it shows, asks and sends, and what it will not believe."""

from random import Random

import pytest
from msgspec.structs import replace

from cribbage.errors import CribbageError
from cribbage.rules import events, json_form
from cribbage.table import messages
from cribbage.table.messages import Chair, Error, Lobby, Say, Update
from cribbage.table.news import ConnectionChanged, GameAdvanced, GameFinished
from cribbage.table.session import NONSENSE, Session
from cribbage.table.session_state import SessionState
from cribbage.ui.page.transcript import Transcript
from cribbage.ui.words.scene import Scene
from tests.support.evening import Evening
from tests.support.games import spoiled
from tests.support.tables import new_ticket


def fresh():
    return Session(new_ticket())


@pytest.fixture(scope="module")
def honest():
    evening, ann, bob = Evening.full("person,open,computer", counting="muggins")
    evening.play(ann, bob)
    return bob.heard


def test_each_question_and_its_commands():
    evening = Evening("person,open,computer", hints=True)
    (ann,) = evening.people
    assert ann.look().question.commands >= {"say", "sit", "start", "remove"}
    bob = evening.join("Bob")
    kinds = set()
    assert bob.question.commands >= {"hint", "say", "computer"}
    assert not bob.question.commands & {"sit", "start", "remove"}
    evening.play(ann, bob, until=lambda: kinds.add((bob.question.kind, bob.question.awaited)))
    assert kinds >= {("discard", (0, 1)), ("play", (1,)), ("wait", (0,)), ("confirm", ())}
    assert {kind for kind, _ in kinds} == {"discard", "play", "wait", "pause", "confirm", "another"}


def test_a_question_stays_open_while_others_discard():
    _, ann, bob = Evening.full()
    before = bob.question
    ann.answer()
    ann.look()
    assert bob.look().question != before
    assert bob.question.is_same_as(before)
    assert not ann.question.is_same_as(before)


def test_steps_wait_for_the_reader_and_chat_does_not():
    evening, ann, bob = Evening.full()
    evening.play(ann, bob, until=lambda: bob.question.kind == "confirm")
    evening.play(ann)
    ann.send(Say("hurry up"))
    evening.deliver(evening.table.close())
    assert (bob.look().chat(), bob.question.kind) == (["hurry up"], "confirm")
    stops = 0
    while bob.session.has_unread_news:
        stops += bob.answer()
        bob.look()
    assert stops == 3


@pytest.mark.parametrize("arrives", [True, False])
def test_a_move_is_sent_again_on_a_new_line_and_made_once(arrives):
    evening, _, bob = Evening.full()
    bob.answer()
    if arrives:
        bob.flush()
    bob.disconnect()
    assert bob.look().question.kind == "wait"
    bob.connect().look()
    assert [move.seat for move in evening.record.game.moves] == [1]
    assert [news.is_up for news in bob.shown if isinstance(news, ConnectionChanged)] == [
        False,
        True,
    ]


def test_a_refused_remark_does_not_reopen_a_move():
    _, _, bob = Evening.full()
    bob.answer()
    bob.session.receive(Error("illegal", "No.", about="say"))
    assert bob.question.kind == "wait"
    bob.session.receive(Error("illegal", "No.", about="move"))
    assert bob.question.kind == "discard"


def test_a_finished_game_is_recorded_once_from_its_own_seat():
    evening, ann, bob = Evening.full()
    evening.play(ann, bob)
    (finished,) = [news for news in bob.shown if isinstance(news, GameFinished)]
    assert (finished.record.sat_at, finished.record.id) == (1, f"{evening.record.id}-1")
    ticket = bob.restart().connect().look().session.ticket
    assert (bob.history, bob.question.kind) == ([1], "another")
    assert ticket.bookmark.is_finished
    assert ticket.bookmark.last_recorded == 1
    assert ticket.bookmark.fingerprints == {}


def test_the_first_fingerprint_is_the_one_that_counts(honest):
    """A server that changes the seed must also show a new fingerprint, on a later visit."""
    session = fresh()
    session.ticket.bookmark.fingerprints["1"] = "0" * 16
    for report in honest:
        session.receive(report)
    assert session.endings == {1: None}


def test_the_lobby_still_tells_other_clients_that_ids_and_notices_work(honest):
    lobby = json_form.plain(honest[0])
    assert lobby["answers_ids"] is True
    assert lobby["sends_notices"] is True


def test_what_a_later_release_adds_is_passed_over(honest):
    later = json_form.parse(json_form.write({"all": honest}))["all"]
    later[0]["chairs"][0]["filler"] = later[0]["chairs"][2]["filler"] = "robot"
    updates = [report for report in later if report["type"] == "update"]
    updates[0]["events"].append({"event": "cheer", "for": 5})
    for update in updates[1:]:
        update["since"] += 1
    later[1:1] = [
        {"type": "weather"},
        {"type": "notice", "kind": "sneezed"},
        {"type": "error", "reason": "tired", "message": "Slow down."},
    ]
    session = fresh()
    for report in later:
        if known := messages.read_report(json_form.write(report)):
            session.receive(known)
    assert (session.final_error, session.endings[1].sat_at) == (None, 1)
    news = list(session.news())
    assert [chair.filler for chair in news[0].lobby.chairs] == ["person", "person", "computer"]
    assert [item.message for item in news if isinstance(item, Error)] == ["Slow down."]


def test_a_gap_in_the_events_is_nonsense(honest):
    session = fresh()
    updates = [report for report in honest if isinstance(report, Update)]
    for report in (honest[0], updates[0], updates[2]):
        session.receive(report)
    assert session.final_error == NONSENSE


@pytest.mark.parametrize(
    "event",
    [
        events.Go(3),
        events.Cut((0, 1), ()),
        events.Deal(2, 5, (None,) * 3),
        events.Score(0, "play", 2, 2),
        events.Score(0, "hand", 2, 2),
        events.End(0, (61, 0, 0), 1, "s"),
        events.Start(3, 61, 0, "\x1b[2J"),
    ],
)
def test_an_event_that_no_game_could_have_is_nonsense(honest, event):
    session = fresh()
    first = next(report for report in honest if isinstance(report, Update))
    session.receive(honest[0])
    session.receive(replace(first, events=(*first.events, event)))
    assert session.final_error == NONSENSE


def test_whatever_passes_the_checks_can_be_narrated(honest):
    random = Random(1)
    plain = json_form.parse(json_form.write({"all": honest}))
    outcomes = set()
    for _ in range(150):
        script = list(honest)
        session = fresh()
        at = random.choice([0, 1, 2, -2, random.randrange(len(script))])
        wrong = [value for value in spoiled(plain["all"][at]) if isinstance(value, dict)]
        for value in random.sample(wrong, len(wrong)):
            try:
                script[at] = messages.read_report(json_form.write(value))
                break
            except CribbageError:
                pass
        for report in filter(None, script):
            session.receive(report)
            for news in session.news():
                if isinstance(news, GameAdvanced):
                    if news.is_first:
                        scene = Scene(Transcript(), [news.game])
                        scene.begin()
                    scene.catch_up()
                    scene.outcome()
                    session.read_on()
        outcomes.add(session.final_error)
    assert outcomes == {None, NONSENSE}


def test_a_lobby_whose_names_could_steer_a_terminal_is_not_believed(honest):
    lobby = next(report for report in honest if isinstance(report, Lobby))
    session = fresh()
    chairs = (Chair("person", "\x1b[2J"), *lobby.chairs[1:])
    session.receive(replace(lobby, chairs=chairs))
    assert (session.lobby, session.final_error) == (None, NONSENSE)


def test_a_hint_is_remembered_by_the_ticket_for_its_own_turn_alone():
    evening, ann, bob = Evening.full("person,open", hints=True)
    bob.look().session.note_hint()
    evening.play(ann, bob)
    (helped,) = evening.record.helped
    assert evening.record.game.moves_of(1)[0] == evening.record.game.moves[helped]


def test_a_card_is_forced_only_when_it_is_the_one_rank_that_can_be_played():
    evening, ann, bob = Evening.full()
    asked = []
    evening.play(ann, bob, until=lambda: asked.append(bob.question))
    assert {question.is_forced for question in asked if question.kind != "play"} == {False}
    plays = [question for question in asked if question.kind == "play"]
    ranks = [len({card.rank for card in question.view.playable}) for question in plays]
    assert [question.is_forced for question in plays] == [size == 1 for size in ranks]
    assert 1 in ranks and 4 in ranks


@pytest.mark.parametrize(
    ("refusal", "about", "state", "is_lost", "is_seated"),
    [
        ("closed", None, SessionState.HOST_LEFT, False, True),
        ("code", None, SessionState.TABLE_GONE, True, True),
        ("removed", "withdraw", SessionState.WITHDRAWN, True, False),
        ("removed", "remove", SessionState.REMOVED, True, True),
        ("replaced", "pass", SessionState.SEAT_MOVED, False, False),
        ("code", "pass", SessionState.SEAT_MOVED, False, False),
        ("code", "hello", SessionState.NO_SEAT, False, False),
        ("replaced", None, SessionState.REPLACED, False, True),
        ("full", None, SessionState.TABLE_FULL, False, True),
        ("taken", None, SessionState.NAME_TAKEN, False, True),
        ("busy", None, SessionState.FAILED, False, True),
    ],
)
def test_a_final_error_closes_the_session_for_good_and_marks_the_ticket(
    honest, refusal, about, state, is_lost, is_seated
):
    session = fresh()
    lobby = honest[0]
    session.receive(lobby)
    session.receive(Error(refusal, "No.", about=about))
    session.connection_dropped()
    session.receive(lobby)
    assert session.state is state
    assert (session.ticket.is_lost, session.ticket.seated) == (is_lost, is_seated)


def test_a_session_is_online_from_each_lobby_until_its_connection_drops(honest):
    session = fresh()
    assert session.state is SessionState.CONNECTING
    for _ in range(2):
        session.receive(honest[0])
        assert session.state is SessionState.ONLINE
        session.connection_dropped()
        assert session.state is SessionState.RECONNECTING


def test_nothing_is_asked_before_the_lobby_or_of_someone_who_is_leaving():
    _, _, bob = Evening.full()
    bob.session.outbox.add(messages.Withdraw())
    assert (fresh().question.kind, bob.question.kind) == ("wait", "wait")


def test_a_pass_for_a_seat_that_the_table_lacks_is_not_shown():
    _, _, bob = Evening.full()
    for seat in (2, 1):
        bob.session.receive(messages.Pass(seat, "0" * 32))
    assert [news.seat for news in bob.session.news() if isinstance(news, messages.Pass)] == [1]
