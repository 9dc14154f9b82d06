"""All that one guest is told, in one order: each game's events, with the notices among them."""

from collections.abc import Iterator

from msgspec.structs import replace

from cribbage.store import save_format
from cribbage.store.record import Record
from cribbage.table.messages import Ending, Hello, Report, Update
from cribbage.table.seating import Seating
from cribbage.table.seen_game import last_choice

_ENDINGS_KEPT = 10
"""A guest who has been away is sent this many finished games at most."""


class Guest:
    """One connection to a table, and how far along the stream it has been brought."""

    def __init__(self, hello: Hello) -> None:
        self.hello = hello
        self._game, self._since, self._recorded = hello.game, hello.since, hello.recorded
        self._notice = hello.notices or 0

    def games_missed(self, seating: Seating, seat: int) -> range:
        """The earlier games of which it may lack the last events, or the ending."""
        first = self._recorded + 1
        if self._game:
            first = min(first, self._game)
        first = max(first, seating.occupants[seat].first_game, seating.game - _ENDINGS_KEPT + 1)
        return range(first, seating.game)

    def start_notices(self, seating: Seating, seat: int) -> None:
        """Nobody hears what was said before they came."""
        self._notice = max(self._notice, seating.occupants[seat].sat_after)
        self._notice = min(self._notice, seating.last_notice)

    def new_notices(self, seating: Seating) -> Iterator[Report]:
        if self._notice != seating.last_notice:
            yield from self._notices(seating, seating.game + 1, 0)

    def _notices(self, seating: Seating, game: int, since: int) -> Iterator[Report]:
        """Those that it lacks, up to that point in the stream."""
        for notice in seating.notices:
            if notice.number > self._notice and (notice.game, notice.since) <= (game, since):
                self._notice = notice.number
                yield notice

    def news(self, seating: Seating, seat: int, record: Record) -> Iterator[Report]:
        """What has just happened in the game in play."""
        if (self._game, self._since) != (seating.game, len(record.game.events)):
            yield self._update(seating, seat, seating.game, record)
        yield from self._ending(seating.game, record)

    def catch_up(
        self, seating: Seating, seat: int, number: int, record: Record
    ) -> Iterator[Report]:
        """What it missed of one game."""
        events, was_in_it = len(record.game.events), number == self.hello.game
        if was_in_it and self._since > events:
            self._since = 0
        read = self.hello.read
        if read is not None:
            read = max(read, self._since) if was_in_it else 0
        left_in_the_middle = was_in_it and (self._since if read is None else read) < events
        yield from self._notices(seating, number, 0)
        if number == seating.game or left_in_the_middle:
            if read is not None and read < events:
                yield from self._replay(seating, seat, number, record, read)
            yield self._update(seating, seat, number, record)
        yield from self._ending(number, record)
        yield from self._notices(seating, number, events)

    def _replay(
        self, seating: Seating, seat: int, number: int, record: Record, read: int
    ) -> Iterator[Report]:
        """Move by move from the seat's last choice, which is at most one deal ago.

        Whatever is before that comes in lumps, cut where the player had read to and at notices.
        """
        cuts = {n.since for n in seating.notices if n.game == number and n.number > self._notice}
        earlier, has_begun = record.rewound(0), False
        chose_at = last_choice(record.game.events, seat)
        for move in record.game.moves:
            events = len(earlier.game.events)
            answered = events <= chose_at
            if events >= read and (not has_begun or events in cuts or not answered):
                has_begun = True
                update = self._update(seating, seat, number, earlier)
                yield replace(update, replayed=True, answered=answered)
                yield from self._notices(seating, number, events)
            earlier.game.apply(move)

    def _update(self, seating: Seating, seat: int, number: int, record: Record) -> Update:
        since, game = self._since if self._game == number else 0, record.game
        self._game, self._since = number, len(game.events)
        return Update(
            game=number,
            since=since,
            events=tuple(game.log(seat, since)),
            view=record.view(seat),
            terms=replace(record.terms, you=seat, hints=seating.terms.hints),
            turn=game.turn_of(seat),
        )

    def _ending(self, number: int, record: Record) -> Iterator[Report]:
        if record.game.end and self._recorded < number:
            self._recorded = number
            yield Ending(number, save_format.as_json(record))
