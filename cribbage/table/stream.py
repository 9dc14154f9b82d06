"""Works out which reports one guest still lacks, on the server's side.

All that happens at a table has one order: each game's events, with the notices in their places
among them, and then the game's ending. Every guest is sent that stream from where they left off.

Games are numbered from 1. A notice is a numbered line of chat, or word of a coming or going. An
update has a game's next events for one seat, and an ending is a finished game with its seed.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from cribbage.store import save_format
from cribbage.store.record import Record
from cribbage.table.messages import Ending, Hello, Report, Update
from cribbage.table.seating import Seating
from cribbage.table.seen_game import last_choice_index

_MOST_GAMES_SENT = 10
"""A guest who has been away is sent at most this many games, counting the one in play."""


class Guest:
    """One connection to a table, and how much of the stream it has been sent.

    It starts from what the client's hello says that it has. A method that returns or yields a
    report also counts that report as sent.
    """

    def __init__(self, hello: Hello) -> None:
        self.hello = hello
        self._game_number = hello.game
        self._events_sent = hello.since
        """How many events of the game with that number the client has."""
        self._last_ending = hello.recorded
        self._last_notice = hello.notices or 0

    # While the guest is connected.

    def new_notices(self, seating: Seating) -> Iterator[Report]:
        """Yield every notice that the guest has not had."""
        if self._last_notice != seating.last_notice_number:
            # Every notice so far comes before the start of the next game.
            next_game = seating.game_number + 1
            yield from self._notices_up_to(seating, next_game, event_count=0)

    def game_news(self, seating: Seating, seat: int, record: Record) -> Iterator[Report]:
        """Yield an update if the game in play has moved on, and its ending once it is over."""
        is_up_to_date = self._game_number == seating.game_number and self._events_sent == len(
            record.game.events
        )
        if not is_up_to_date:
            yield self._update(seating, seat, seating.game_number, record)
        yield from self._ending(seating.game_number, record)

    # When the guest arrives.

    def skip_earlier_notices(self, seating: Seating, seat: int) -> None:
        """Count as sent any notices from before this person sat down, which they may not read."""
        self._last_notice = max(self._last_notice, seating.occupants[seat].sat_after)
        # A hello that claims too much must not keep the guest from getting new notices.
        self._last_notice = min(self._last_notice, seating.last_notice_number)

    def games_missed(self, seating: Seating, seat: int) -> range:
        """Return the numbers of the earlier games whose last events or ending the guest lacks."""
        first_lacking = self._last_ending + 1
        if self._game_number:  # The guest may have left this game before its last events.
            first_lacking = min(first_lacking, self._game_number)
        first_own = seating.occupants[seat].first_game
        first_recent = seating.game_number - _MOST_GAMES_SENT + 1
        return range(max(first_lacking, first_own, first_recent), seating.game_number)

    def catch_up(
        self, seating: Seating, seat: int, game_number: int, record: Record
    ) -> Iterator[Report]:
        """Yield all that the guest missed of that game, with the notices in their places.

        Events are sent for the game in play, and for one that the guest left in the middle. Of
        any other game, the guest gets only the ending.
        """
        event_count = len(record.game.events)
        was_in_this_game = game_number == self.hello.game
        if was_in_this_game and self._events_sent > event_count:
            self._events_sent = 0  # The hello claims more events than there are.
        replay_from = self._replay_start(was_in_this_game)
        events_seen = self._events_sent if replay_from is None else replay_from
        left_in_the_middle = was_in_this_game and events_seen < event_count

        yield from self._notices_up_to(seating, game_number, event_count=0)
        if game_number == seating.game_number or left_in_the_middle:
            if replay_from is not None and replay_from < event_count:
                yield from self._replay(seating, seat, game_number, record, replay_from)
            yield self._update(seating, seat, game_number, record)
        yield from self._ending(game_number, record)
        yield from self._notices_up_to(seating, game_number, event_count)

    def _replay_start(self, was_in_this_game: bool) -> int | None:
        """Return the event from which to replay a game, or None if the hello asks for no replay.

        The game that the guest was in goes on from where they left it. Any other starts from 0.
        """
        if self.hello.read is None:
            return None
        return max(self.hello.read, self._events_sent) if was_in_this_game else 0

    def _replay(
        self, seating: Seating, seat: int, game_number: int, record: Record, replay_from: int
    ) -> Iterator[Report]:
        """Yield updates for past positions of a game, so that the player sees what they missed.

        The first is where the player had read to. After the seat's own last choice, there is one
        for every move. In between, there is one only where a notice has to be put in its place.
        """
        events_before_a_notice = {
            notice.since
            for notice in seating.notices
            if notice.game == game_number and notice.number > self._last_notice
        }
        last_choice = last_choice_index(record.game.events, seat)
        past = record.rewound(0)
        is_first = True
        for move in record.game.moves:
            event_count = len(past.game.events)
            has_chosen_since = event_count <= last_choice
            has_notice = event_count in events_before_a_notice
            is_worth_showing = is_first or has_notice or not has_chosen_since
            if event_count >= replay_from and is_worth_showing:
                is_first = False
                update = self._update(seating, seat, game_number, past)
                yield replace(update, replayed=True, answered=has_chosen_since)
                yield from self._notices_up_to(seating, game_number, event_count)
            past.game.apply(move)

    # Single reports.

    def _notices_up_to(
        self, seating: Seating, game_number: int, event_count: int
    ) -> Iterator[Report]:
        """Yield the unsent notices that came no later than so many events into that game."""
        for notice in seating.notices:
            is_unsent = notice.number > self._last_notice
            if is_unsent and (notice.game, notice.since) <= (game_number, event_count):
                self._last_notice = notice.number
                yield notice

    def _update(self, seating: Seating, seat: int, game_number: int, record: Record) -> Update:
        """Return the update that brings the guest to the position in `record`, of that game."""
        since = self._events_sent if self._game_number == game_number else 0
        self._game_number = game_number
        self._events_sent = len(record.game.events)
        return Update(
            game=game_number,
            since=since,
            events=tuple(record.game.log(seat, since)),
            view=record.view(seat),
            terms=replace(record.terms, you=seat, hints=seating.terms.hints),
            turn=record.game.turn_of(seat),
        )

    def _ending(self, game_number: int, record: Record) -> Iterator[Report]:
        """Yield the game's ending, if it is over and the guest has not had it."""
        if record.game.end and self._last_ending < game_number:
            self._last_ending = game_number
            yield Ending(game_number, save_format.as_json(record))
