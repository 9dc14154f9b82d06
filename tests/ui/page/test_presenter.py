"""What the page is given to draw, with no browser."""

import json
import pickle
import re
from itertools import pairwise

import pytest

from cribbage.rules import events, json_form
from cribbage.rules.cards import in_order
from cribbage.rules.moves import Offer
from cribbage.rules.scoring import show_parts, total
from cribbage.table import messages
from cribbage.table.messages import TableTerms
from cribbage.ui.page import rules_pane
from cribbage.ui.page.presenter import Presenter
from tests.support.evening import Evening

TABLES = ["person,open", "person,open,computer", "person,open,computer,computer"]
HEELS_AND_NOBS = "h78"
"""In this seed's game, each of them first scores after the first deal."""


class Page:
    """Retells all that one person hears."""

    def __init__(self, person):
        self._person = person
        self._taken = 0
        self._sent = []
        self.presenter = Presenter(person.session.hello())

    def sent(self, kind):
        heard = self._person.look().heard
        for message in json_form.plain(self.presenter.translate(heard[self._taken :])):
            self._sent.append(self._with_names(message))
        self._taken = len(heard)
        return [message for message in self._sent if message["type"] == kind]

    def _with_names(self, message):
        """Fill in the names in a step's frames, as the page does."""
        if message["type"] == "lobby":
            self._names = [chair["names"][0] for chair in message["chairs"]]
        if message["type"] == "step":
            text = json.dumps(message["frames"])
            message["frames"] = json.loads(
                re.sub(r"{(\d)}", lambda at: self._names[int(at[1])], text)
            )
        return message

    @property
    def frames(self):
        return [frame for step in self.sent("step") for frame in step["frames"]]

    @property
    def lobby(self):
        return self.sent("lobby")[-1]

    def ask(self, about):
        self.sent("step")
        return pickle.loads(pickle.dumps(self.presenter.job_for(messages.Ask(about))))()


def whole_game(seats="person,open", **terms):
    evening, ann, bob = Evening.full(seats, **terms)
    page = Page(bob)
    evening.play(ann, bob)
    return evening, page


def happened(evening, kind):
    return [event for event in evening.record.game.events if isinstance(event, kind)]


@pytest.mark.parametrize("seats", TABLES)
def test_the_table_is_drawn_as_it_stands_in_every_frame(seats):
    evening, page = whole_game(seats)
    players = seats.count(",") + 1
    frames = page.frames
    for frame in frames:
        (crib,) = [seat["crib"] for seat in frame["seats"] if seat["crib"] is not None]
        for seat in frame["seats"]:
            lane = frame["board"]["lanes"][seat["lane"]]
            assert lane["rear"] <= lane["front"] == seat["score"]
        if frame["show"]:
            continue
        lying = [face for seat in frame["seats"] for face in seat["played"]]
        held = sum(seat["held"] for seat in frame["seats"])
        assert held + len(lying) + crib == 4 * players + 4
        face_up = [face["card"][0] for face in lying if not face["turned"]]
        count = sum(min("A23456789TJQK".index(rank) + 1, 10) for rank in face_up)
        assert count == (frame["count"] or 0)
    assert {frame["you"] for frame in frames} == {1}
    scores = [seat["score"] for seat in frames[-1]["seats"]]
    assert scores == list(evening.record.game.end.scores)
    assert frames[-1]["choice"]["label"] == "Play again"


@pytest.mark.parametrize("seed", ["demo", "s217"])
def test_each_score_in_the_play_is_called_for_its_seat_and_is_gone_by_the_show(seed):
    evening, page = whole_game(seed=seed)
    called = [step["frames"][0]["call"] for step in page.sent("step") if has_score(step)]
    for seat, name in enumerate(["Ann", "You"]):
        words = " ".join(call for call in called if call.startswith(f"{name}: "))
        scores = [score for score in happened(evening, events.Score) if score.seat == seat]
        pegged = [part.kind for score in scores if score.source == "play" for part in score.parts]
        sources = [score.source for score in scores]
        assert words.count("fifteen two") == pegged.count("fifteen")
        assert words.count("for the go") + words.count("last card") == sources.count("go") > 0
    assert {frame["call"] for frame in page.frames if frame["show"] or not frame["starter"]} == {""}
    for before, frame in pairwise(page.frames):
        if frame["call"] not in ("", before["call"]):
            assert frame["choice"] or frame["seconds"] > 1, "There is no time to read it."


def has_score(step):
    return any(line["right"] for line in step["lines"])


def test_a_call_of_two_parts_gives_their_sum_and_a_count_gathers_each_kind():
    evening, ann, bob = Evening.full(seed="s217")
    page = Page(bob)
    bob.send(messages.Move(1, 0, Offer(in_order(bob.question.view.hand)[4:])))
    evening.play(ann, bob, until=lambda: bob.question.kind == "confirm")
    assert "Ann: fifteen two plus a pair for two makes four" in [
        frame["call"] for frame in page.frames
    ]
    first_show = next(frame["show"] for frame in page.frames if frame["show"])
    said = [", ".join(part["calls"]) for part in first_show["parts"]]
    assert said[1] == "fifteen two, fifteen four"
    assert said[-1] == (
        "fifteen two, fifteen four, fifteen six, fifteen eight, and a pair is ten, "
        "and two runs of three is sixteen"
    )


def test_each_name_comes_in_ever_shorter_forms_and_computers_go_by_their_seats():
    evening = Evening("person,open,computer,computer")
    bob = evening.join("Alexandra Montgomery")
    host = Page(ann := evening.people[0])
    evening.play(ann, bob)
    you, friend, *computers = [chair["names"] for chair in host.lobby["chairs"]]
    assert you == ["You"]
    assert [*friend[:2], friend[-1]] == ["Alexandra Montgomery", "Alexandra Montgome…", "Alex…"]
    assert [(forms[0], forms[-1]) for forms in computers] == [
        ("Computer 3", "Com…3"),
        ("Computer 4", "Com…4"),
    ]
    assert "Alexandra Montgomery" in host.frames[-1]["end"]["lines"][0]


def test_his_heels_is_explained_until_the_guest_has_played_a_card():
    _, page = whole_game(seed=HEELS_AND_NOBS)
    frames = page.frames
    start = next(at for at, frame in enumerate(frames) if "his heels" in frame["call"])
    has_played = next(at for at in range(start, len(frames)) if frames[at]["seats"][1]["played"])
    names = [frame["tip"] and frame["tip"]["name"] for frame in frames]
    assert "heels" not in names[:start]
    assert set(names[start:has_played]) == {"heels"} != {names[has_played]}
    assert "jack" in frames[start]["tip"]["words"]


@pytest.mark.parametrize("counting", ["confirm", "self"])
def test_nobs_is_explained_whenever_it_is_counted_but_not_before_a_claim(counting):
    _, page = whole_game(seed=HEELS_AND_NOBS, counting=counting)
    explained = []
    for frame in page.frames:
        parts = frame["show"]["parts"] if frame["show"] else []
        has_nobs = bool(parts) and "nobs" in parts[-1]["calls"][-1]
        explained.append(bool(frame["tip"]) and frame["tip"]["name"] == "nobs")
        assert explained[-1] == has_nobs
    assert any(explained)


def test_in_a_full_lobby_of_four_a_tap_is_about_partners_and_a_swap_is_in_the_seats_pane():
    _, ann, bob, _, _ = Evening.full("person,open,open,open", waits=True)
    host = Page(ann)
    guest = Page(bob)
    opponent = ["Ask to be partners", "Ask to swap"]
    assert offers(guest.lobby) == [opponent, ["Move to another device"], opponent, ["Ask to swap"]]
    assert guest.lobby["chairs"][3]["sit"] is None

    def tap(person, page, seat):
        request = page.lobby["chairs"][seat]["sit"]["send"]
        assert person.send(messages.read_request(json.dumps(request))) == []

    for labels in (["Take back", "Agree to be partners"], ["Ask to be partners"] * 2):
        tap(bob, guest, 0)
        assert [offers(guest.lobby)[0][0], offers(host.lobby)[1][0]] == labels
    tap(bob, guest, 0)
    assert guest.lobby["chairs"][0]["note"] == "Asked"
    tap(ann, host, 1)
    assert host.lobby["chairs"][1]["partner"]


def test_at_a_table_of_three_a_tap_asks_to_swap_and_at_one_of_two_it_does_nothing():
    for seats, offered in (("person,open,open", ["Ask to swap"]), ("person,open", [])):
        _, _, bob, *_ = Evening.full(seats, waits=True)
        assert offers(Page(bob).lobby)[0] == offered


def test_a_host_is_told_until_they_close_it_how_to_move_a_friends_seat():
    evening, ann, bob = Evening.full()
    bob.disconnect()
    evening.join("Bob", if_name_taken="ask_host")
    told = Page(ann).sent("notice")[-1]
    assert told["kind"] == "lasting"
    assert "choose Seats and then Make a link for Bob" in told["words"]


def test_those_who_are_ready_for_another_game_are_named():
    evening, ann, bob, cy = Evening.full("person,open,open")
    evening.play(ann, bob, cy)
    page = Page(ann)
    told = [page.lobby["others_ready"]]
    for person in (bob, cy):
        person.send(messages.Ready(1))
        told.append(page.lobby["others_ready"])
    assert told == ["", "Bob is ready.", "Bob and Cy are ready."]


def test_a_card_is_asked_for_only_where_there_is_a_choice_of_ranks():
    _, page = whole_game()
    turns = [f for f in page.frames if f["forced"] or (f["choice"] or {}).get("kind") == "card"]
    for frame in turns:
        fitting = [face["card"] for face in frame["hand"] if face and "refusal" not in face]
        if len({card[0] for card in fitting}) == 1:
            assert frame["forced"] == fitting[0]
            assert frame["choice"] is None
            assert frame["seconds"] > 0
        else:
            assert (frame["forced"], frame["seconds"]) == (None, 0)
    assert {frame["forced"] is None for frame in turns} == {True, False}


def test_a_hand_that_is_to_be_claimed_gives_nothing_away_and_a_wrong_claim_waits():
    _, page = whole_game(counting="self")
    asked = [f["show"] for f in page.frames if f["choice"] and f["choice"]["kind"] == "number"]
    assert {(len(show["parts"]), show["total"]) for show in asked} == {(0, "")}
    verdicts = [frame for frame in page.frames if re.match("You count|Ann counts", frame["status"])]
    for frame in verdicts:
        show = frame["show"]
        points = total(show_parts(cards_of(show["cards"]), *cards_of([show["starter"]])))
        assert (frame["choice"] is None) == (points == 4) or "crib" in show["title"]
        assert show["counts"]
    assert {frame["choice"] is None for frame in verdicts} == {True, False}


def test_muggins_is_explained_before_the_first_claim_and_says_who_took_the_points():
    evening, page = whole_game(counting="muggins")
    first = next(f for f in page.frames if f["choice"] and f["choice"]["kind"] == "number")
    assert "too few or too many" in first["tip"]["words"]
    taken = re.findall(r"(You|Ann) takes? (\d+)\.", " ".join(f["status"] for f in page.frames))
    scores = [score for score in happened(evening, events.Score) if score.source == "muggins"]
    assert taken == [(["Ann", "You"][score.seat], str(score.points)) for score in scores] != []


def cards_of(faces):
    return [json_form.read(events.Card, face["card"]) for face in faces]


def test_a_card_that_does_not_fit_is_marked_and_a_played_one_leaves_its_gap():
    _, page = whole_game()
    turns = [f for f in page.frames if f["forced"] or (f["choice"] or {}).get("kind") == "card"]
    refused = 0
    for frame in turns:
        assert len(frame["hand"]) == 4
        count = frame["count"]
        faces = [face for face in frame["hand"] if face]
        fitting = [count + card.value <= 31 for card in cards_of(faces)]
        assert ["refusal" not in face for face in faces] == fitting
        assert frame["forced"] or ("lead" in frame["status"]) == (count == 0)
        refused += fitting.count(False)
    assert refused


def test_tips_come_in_the_first_deal_alone_and_say_whose_crib_it_is():
    evening, ann, bob = Evening.full()
    pages = [Page(ann), Page(bob)]
    evening.play(ann, bob)
    dealer = happened(evening, events.Deal)[0].dealer
    for seat, page in enumerate(pages):
        tips = [frame["tip"] for frame in page.frames]
        tips = [tip for tip in tips if tip is None or tip["name"] not in ("heels", "nobs")]
        names = list(dict.fromkeys(tip["name"].split()[0] for tip in tips if tip))
        assert names == ["crib", "count", "go", "show"]
        assert ("hand for you," in tips[0]["words"]) == (seat == dealer)
        first = [tip for tip in tips if tip][-1]["words"]
        assert ("You count first" in first) == (seat != dealer)
        assert not any(tips[len(tips) // 2 :])


def test_a_hint_is_for_the_turn_in_hand_and_a_review_for_the_game_that_ended():
    evening, ann, bob = Evening.full(hints=True, match=5)
    page = Page(bob)
    hint = page.ask("hint")
    assert (hint["turn"], hint["words"][:5]) == (page.sent("step")[-1]["turn"], "Hint:")
    assert len(hint["cards"]) == 2
    assert page.ask("review")["lines"] == []
    assert page.lobby["hints"] is True
    evening.play(ann, bob)
    review = page.ask("review")
    assert (review["game"], page.sent("reviewable")[0]["game"]) == (1, 1)
    assert "The cards were" in " ".join(line["words"] for line in review["lines"])
    end = page.frames[-1]
    assert "match" in end["end"]["lines"][-1].lower()
    assert end["choice"]["label"] == "Next game"
    fair = " ".join(line for step in page.sent("step") for line in step["fair_deal"])
    assert re.search("fingerprint is 2a97516c.*host fixed.*seed was demo", fair)


def test_a_hint_before_the_game_is_empty():
    assert Page(Evening("person,open").people[0]).ask("hint")["words"] == ""


def offers(lobby):
    return [
        [button["label"] for button in (chair["sit"], *chair["buttons"]) if button]
        for chair in lobby["chairs"]
    ]


def test_the_lobby_offers_each_player_only_what_they_may_do():
    evening = Evening("person,open,open,open", waits=True)
    ann = evening.people[0]
    bob = evening.join("Bob")
    host = Page(ann)
    guest = Page(bob)
    move = "Move to another device"
    with_a_friend = ["Sit as partners", "Ask to swap"]
    assert offers(host.lobby) == [[move], [*with_a_friend, "Remove"], ["Sit here"], ["Sit here"]]
    assert offers(guest.lobby) == [with_a_friend, [move], ["Sit here"], ["Sit here"]]
    assert "computers" in host.lobby["start"]["sure"]
    assert guest.lobby["start"] is None
    assert guest.lobby["hints"] is False
    bob.send(messages.Sit(0))
    assert (offers(guest.lobby)[0], offers(host.lobby)[1][0]) == (["Take back"], "Agree to swap")
    assert guest.lobby["chairs"][0]["note"] == "Asked"
    bob.disconnect()
    assert "Make a link for Bob" in offers(host.lobby)[1]
    assert host.lobby["chairs"][1]["note"] == "away"


def test_a_banner_lasts_as_long_as_it_is_true():
    evening, ann, bob = Evening.full()
    host = Page(ann)
    guest = Page(bob)
    ann.answer()
    assert host.lobby["banners"] == []
    evening.wait(181)
    (offer,) = host.lobby["banners"]
    (warning,) = guest.lobby["banners"]
    assert (offer["button"]["send"]["seat"], warning["button"]) == (1, None)
    ann.send(messages.StandIn(1))
    assert host.lobby["banners"] == []
    assert guest.lobby["seems_idle"] is True
    assert "playing for you" in guest.lobby["banners"][0]["words"]
    evening.think()
    bob.send(messages.Here())
    assert guest.lobby["banners"] == []
    assert guest.lobby["seems_idle"] is False
    (lasting,) = [notice for notice in guest.sent("notice") if notice["kind"] == "lasting"]
    assert "in the crib" in lasting["words"]


def test_a_friends_words_are_shown_and_ones_own_are_only_listed():
    _, ann, bob = Evening.full()
    host = Page(ann)
    guest = Page(bob)
    bob.send(messages.Say("hello"))
    last = [page.sent("notice")[-1] for page in (host, guest)]
    assert [(one["kind"], one["chat"]) for one in last] == [("passing", True), ("quiet", True)]


def test_the_rules_are_this_tables_and_name_no_command():
    def words(players, **terms):
        sections = rules_pane.sections(TableTerms(**terms), players)
        return " ".join(line["words"] for section in sections for line in section["lines"])

    plain = words(2)
    full = words(4, target=61, match=7, stinkhole=True, counting="muggins")
    for only_plain in ("121", "under 91", "six cards", "counted for you"):
        assert only_plain in plain
        assert only_plain not in full
    for only_full in ("reach 61", "under 31", "partner", "match to 7", "stinkhole", "muggins"):
        assert only_full not in plain
        assert only_full in full
    assert not re.search("--|`", plain + full)


def test_chairs_are_named_and_a_full_lobby_starts_without_a_question():
    evening = Evening("person,open,computer", waits=True)
    host = Page(evening.people[0])
    chairs = [(chair["names"][0], chair["is_open"]) for chair in host.lobby["chairs"]]
    assert chairs == [("You", False), ("Open seat", True), ("Computer 3", False)]
    assert host.lobby["start"]["sure"]
    evening.join("Bob")
    assert host.lobby["start"]["sure"] == ""


@pytest.mark.parametrize(("counting", "waits"), [("confirm", True), ("auto", False)])
def test_a_counted_hand_waits_for_a_tap_only_where_the_table_confirms(counting, waits):
    _, page = whole_game(counting=counting)
    counted = [frame for frame in page.frames if frame["status"].startswith("Counting")]
    assert {frame["choice"] is not None for frame in counted} == {waits}


def test_the_last_card_of_each_count_is_seen_before_the_cards_turn_over():
    evening, page = whole_game()
    seats = [seat for frame in page.frames for seat in frame["seats"]]
    face_up = {face["card"] for seat in seats for face in seat["played"] if not face["turned"]}
    assert face_up == {play.card for play in happened(evening, events.Play)}


def test_the_log_has_no_fingerprint_and_no_count_of_a_hand_that_is_to_be_claimed():
    _, page = whole_game(counting="self")
    logs = [(step, [line["words"] for line in step["lines"]]) for step in page.sent("step")]
    assert not any("fingerprint" in words for _, lines in logs for words in lines)
    asked = [lines for step, lines in logs if step["frames"][-1]["status"].startswith("Count your")]
    assert {lines[-1][:9] for lines in asked} == {"Your hand", "Your crib"}


def test_a_screen_reader_hears_each_move_but_not_the_whole_game_again_after_a_reload():
    evening, ann, bob = Evening.full()
    page = Page(bob)
    evening.play(ann, bob, until=lambda: bob.question.kind == "play")
    assert all(step["spoken"] for step in page.sent("step"))
    bob.restart().heard.clear()
    reloaded = Page(bob)
    bob.connect(read=None)
    (step,) = reloaded.sent("step")
    assert step["fresh"] is True
    assert step["spoken"] == ""
    assert step["lines"]


def test_a_rematch_starts_a_fresh_log_and_a_skunk_is_named():
    evening, ann, bob = Evening.full(seed="s112")
    page = Page(bob)
    evening.play(ann, bob)
    assert "skunk" in page.frames[-1]["end"]["lines"][-1]
    for person in (ann, bob):
        person.send(messages.Ready(1))
    assert [step["game"] for step in page.sent("step") if step["fresh"]] == [1, 2]
    assert page.frames[-1]["choice"]["kind"] == "cards"


def test_the_play_is_said_to_end_only_when_a_count_does():
    _, page = whole_game()
    for frame in page.frames:
        if frame["status"] == "The count starts again from 0":
            assert frame["count"] > 21
            own_seat = frame["seats"][frame["you"]]
            assert sum(card is not None for card in frame["hand"]) == own_seat["held"]
        elif frame["status"] == "The play is over":
            has_won = any(seat["score"] == 61 for seat in frame["seats"])
            assert has_won or not any(seat["held"] for seat in frame["seats"])
            assert has_won or frame["hand"] == []


def test_only_the_host_is_offered_a_link_for_someone_who_was_removed():
    evening = Evening("person,open,open,open", waits=True)
    ann = evening.people[0]
    _ = evening.join("Bob")
    cy = evening.join("Cy")
    host = Page(ann)
    guest = Page(cy)
    ann.send(messages.Remove(1))
    assert offers(host.lobby)[1] == ["Sit here", "Make a link for Bob"]
    assert offers(guest.lobby)[1] == ["Sit here"]
    ann.send(messages.AskPass(1, id="x"))
    (made,) = host.sent("pass")
    assert made["id"] == "x"
    assert "Bob's seat" in made["words"]
    assert guest.sent("pass") == []
    assert [chair["has_link"] for chair in host.lobby["chairs"]] == [False, True, False, False]


def test_what_giving_up_a_seat_means_is_said_first():
    evening = Evening()
    host = Page(evening.people[0])
    assert "Anyone with the link" in host.lobby["withdraw"]["sure"]
    evening.join("Bob")
    assert "only a link from the host" in host.lobby["withdraw"]["sure"]


def test_a_seat_is_marked_as_having_said_go_only_once_no_card_of_its_fits():
    _, page = whole_game("person,open,computer")
    marked = [frame for frame in page.frames if any(seat["go"] for seat in frame["seats"])]
    assert marked
    for frame in marked:
        assert frame["show"] is None
        assert frame["count"] > 21
        assert not any(seat["go"] and seat["moves"] for seat in frame["seats"])


@pytest.mark.parametrize("seats", TABLES)
def test_only_the_seat_across_a_table_of_four_is_a_partner(seats):
    _, _, bob = Evening.full(seats)
    page = Page(bob)
    partners = [seat == 3 for seat in range(seats.count(",") + 1)]
    assert [seat["partner"] for seat in page.frames[-1]["seats"]] == partners
    assert [chair["partner"] for chair in page.lobby["chairs"]] == partners


def test_the_count_is_drawn_only_in_the_play_and_a_call_stays_for_one_more_frame():
    _, page = whole_game(TABLES[-1])
    assert all(f["count"] is None for f in page.frames if f["show"] or not f["starter"])
    calls = [frame.get("call") for frame in page.frames]
    assert any(one and one == following for one, following in pairwise(calls))


def test_a_hand_is_not_counted_out_again_as_its_peg_moves():
    _, page = whole_game()
    pegging = [frame for frame in page.frames if frame["show"] and " peg" in frame["status"]]
    assert pegging
    assert not any(frame["show"]["counts"] for frame in pegging)
