"""Games on this machine: which game is played, and what comes after it."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from cribbage.errors import CribbageError, Illegal
from cribbage.rules.terms import Speed
from cribbage.store import history
from cribbage.store.record import Record
from cribbage.store.saved_games import SavedGames
from cribbage.table.game_request import GameRequest
from cribbage.table.host import Host
from cribbage.ui.asking.prompts import Command
from cribbage.ui.game import commands
from cribbage.ui.game.commands import new_prompter
from cribbage.ui.game.loop import GameLoop
from cribbage.ui.modes.ending import Ending
from cribbage.ui.terminal import text
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.words.scene import Scene

_WELCOME = (
    "Choose cards by typing the numbers above them. At any prompt, r gives the rules, h a hint, "
    "and q saves and leaves."
)


class LocalGames:
    def __init__(self, saves: SavedGames, request: GameRequest) -> None:
        self._saves, self._request = saves, request
        self._prompter = new_prompter()
        self._screen = self._prompter.screen
        self._record: Record | None = None
        """The game in the save."""
        self._opening = "Carrying on: cribbage"
        self._first_game = False

    def play(self) -> None:
        self._sit(self._choose_game)

    def resume(self, previous: bool) -> None:
        self._sit(self._bring_back if previous else self._carry_on)

    def _sit(self, begin: Callable[[], NoAnswer | None]) -> None:
        with self._saves.playing() as self._record:
            try:
                if begin() is not NoAnswer.LEFT:
                    while self._record and self._play(self._record):
                        pass
            except KeyboardInterrupt:
                self._say_goodbye()
                raise
            self._say_goodbye()

    def _choose_game(self) -> NoAnswer | None:
        request, saved = self._request, self._record
        new = self._swap() if request.swap else request.new_game(saved)
        new.tutor = request.tutor_for(saved.tutor_after if saved else "off")
        if saved and not saved.finished:
            same = request.suits(saved) and (not request.swap or saved.original == new.original)
            replaces = (request.new or not same) and self._may_replace(saved)
            if replaces is NoAnswer.LEFT:
                return replaces
            if not replaces:
                self._carry_on()
                return None
        self._first_game = saved is None
        self._start(new)
        return None

    def _swap(self) -> Record:
        last = self._record
        if not (last and last.game.end and len(last.seats) == 2):
            with history.reading() as games:
                own = (game for game in games.latest() if game.sat_at is None)
                last = next((game for game in own if len(game.seats) == 2), None)
        if not last:
            raise CribbageError("There is no finished two-player game to swap.")
        new = last.swapped(self._request.settings(self._record or last))
        if not self._request.suits(new):
            raise Illegal("--swap keeps the last game's cards, length and table.")
        return new

    def _may_replace(self, saved: Record) -> bool | NoAnswer:
        if not (saved.under_way and self._screen.is_terminal):
            return True
        scene = self._seated(saved).scene
        self._screen.say(f"A game is under way: {scene.names.standing(saved.game.scores)}.")
        if match := saved.standing:
            self._screen.say(
                f"In its match to {match.length}: {scene.names.standing(match.points)}."
            )
        return self._prompter.confirm("Put it aside and start a new one?")

    def _carry_on(self) -> None:
        record = self._record
        if not record or record.finished:
            raise CribbageError("There is no unfinished game. `cribbage play` starts one.")
        settings, tutor = self._request.settings(record), self._request.tutor_for(record.tutor)
        if (settings, tutor) != (record.settings, record.tutor):
            record.change(settings)
            record.tutor = tutor
            self._saves.save.write(record)
        if record.counting != settings.counting and not record.game.end:
            self._screen.say(f"Counting changes to {settings.counting} from the next deal.")

    def _bring_back(self) -> None:
        self._record, put_aside = self._saves.bring_back(self._record)
        if put_aside:
            self._say_put_aside()
        with suppress(CribbageError):  # The game is back, and its next move saves any new settings.
            self._carry_on()

    def _start(self, new: Record) -> None:
        put_aside = self._saves.replace(self._record, new)
        self._record, self._opening = new, "Cribbage"
        if put_aside:
            self._say_put_aside()

    def _seated(self, record: Record) -> GameLoop:
        """Give the game a host, and the keyboard its seats."""

        def remember(speed: Speed) -> None:
            record.change(replace(record.settings, speed=speed))
            self._saves.save.write(record)

        def offer_new_game(_words: str) -> NoAnswer | None:
            question = f"Put this {'match' if record.match else 'game'} aside and start a new one?"
            agreed = record.finished or self._prompter.confirm(question)
            if isinstance(agreed, NoAnswer):
                return agreed
            return NoAnswer.NEW_GAME if agreed else None

        self._screen.speed = record.settings.speed
        seats = Host(record, self._saves.save.write).seats()
        new = Command("n|new|new game", "start a new game (it asks first)", offer_new_game)
        more = [commands.speed(self._screen, remember), new]
        return GameLoop(seats, self._prompter, more, record.has_tutor(self._screen.is_terminal))

    def _play(self, record: Record) -> bool:
        """Play one game out. Say whether another follows."""
        loop = self._seated(record)
        wanted: bool | NoAnswer | None = None
        if not record.game.end:
            self._open(loop.scene)
            wanted = loop.play()
        if wanted is None:
            self._saves.archive(record)
            loop.scene.outcome()
            wanted = Ending(self._prompter, not record.finished, record).wants_more()
        if wanted in (False, NoAnswer.LEFT):
            return False
        if wanted is True and not record.finished:
            self._record, self._opening = record.next_of_match(), "Cribbage"
            self._saves.save.write(self._record)
        else:
            self._start(record.another())
        return True

    def _open(self, scene: Scene) -> None:
        scene.introduce(self._opening)
        scene.begin()
        if self._first_game:
            self._screen.say(_WELCOME)
            self._screen.gap()
            self._first_game = False

    def _say_put_aside(self) -> None:
        self._screen.say("The other game is kept. To bring it back:")
        self._command("resume --previous")

    def _say_goodbye(self) -> None:
        if self._record and not self._record.finished:
            self._screen.say("Saved. To carry on:")
            self._command("resume")

    def _command(self, words: str) -> None:
        if not self._saves.is_usual:
            words += f" --save {text.for_shell(self._saves.save.path)}"
        self._screen.line(f"  cribbage {words}")
