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
from cribbage.ui.modes.ending import AnotherGamePrompt
from cribbage.ui.modes.prompting import new_prompter
from cribbage.ui.playing import commands
from cribbage.ui.playing.loop import GameLoop
from cribbage.ui.terminal import text
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.words.scene import Scene

_FIRST_KEYS = "At any prompt, r gives the rules, h a hint, and q saves and leaves."


class LocalGames:
    """Runs `cribbage play` and `cribbage resume`, from picking a game until the player stops.

    There is one save. A new game takes its place, and an unfinished game that was there is put
    aside, from where `resume --previous` brings it back.
    """

    def __init__(self, saves: SavedGames, request: GameRequest) -> None:
        """Get ready to play. `request` holds the options that the command was given."""
        self._saves = saves
        self._request = request
        self._prompter = new_prompter(players=())
        self._screen = self._prompter.screen
        self._record: Record | None = None
        """The game in the save."""
        self._is_newly_started = False
        self._is_first_ever = False

    def play(self) -> None:
        """Carry on the saved game if it suits the options, and otherwise start one."""
        self._run(self._choose_game)

    def resume(self, previous: bool) -> None:
        """Carry on the saved game or, with `previous`, the one that was put aside."""
        self._run(self._bring_back if previous else self._carry_on)

    def _run(self, put_game_in_save: Callable[[], NoAnswer | None]) -> None:
        """Hold the save, have a game put in it, and play game after game until the player stops."""
        with self._saves.playing() as saved:
            self._record = saved
            try:
                plays_on = put_game_in_save() is not NoAnswer.LEFT
                while plays_on and self._record:
                    plays_on = self._play_one(self._record)
            except KeyboardInterrupt:
                self._say_goodbye()
                raise
            self._say_goodbye()

    def _choose_game(self) -> NoAnswer | None:
        """Start the game that the options ask for, unless an unfinished one is to carry on."""
        request = self._request
        saved = self._record
        # The new game is made first, so that bad options are refused even if it is not played.
        new = self._swapped_game() if request.swap else request.new_game(saved)
        new.tutor = request.tutor_for(saved.tutor_after if saved else "off")
        if saved and not saved.finished:
            replaces = self._wants_another_game(saved, new) and self._may_put_aside(saved)
            if replaces is NoAnswer.LEFT:
                return replaces
            if not replaces:
                self._carry_on()
                return None
        self._is_first_ever = saved is None
        self._start(new)
        return None

    def _wants_another_game(self, saved: Record, new: Record) -> bool:
        """Say whether the options ask for something other than the unfinished game."""
        request = self._request
        swaps_another_game = request.swap and saved.original != new.original
        return request.new or swaps_another_game or not request.suits(saved)

    def _swapped_game(self) -> Record:
        """Return the last two-player game afresh, with the players in each other's seats."""
        last = self._last_finished_game_for_two()
        if not last:
            raise CribbageError("There is no finished two-player game to swap.")
        new = last.swapped(self._request.settings(self._record or last))
        if not self._request.suits(new):
            raise Illegal("--swap keeps the last game's cards, length and table.")
        return new

    def _last_finished_game_for_two(self) -> Record | None:
        """Look in the save, and then in the history. A game from a private table does not count."""
        saved = self._record
        if saved and saved.game.end and len(saved.seats) == 2:
            return saved
        with history.reading() as games:
            for record in games.latest():
                was_played_here = record.sat_at is None
                if was_played_here and len(record.seats) == 2:
                    return record
        return None

    def _may_put_aside(self, saved: Record) -> bool | NoAnswer:
        """Ask before a game that is under way is put aside. A pipe is not asked."""
        if not (saved.under_way and self._screen.is_terminal):
            return True
        # With a loop set up, commands such as `board` work at the question.
        names = self._new_loop(saved).scene.names
        self._screen.say(f"A game is under way: {names.standing(saved.game.scores)}.")
        if match := saved.standing:
            self._screen.say(f"In its match to {match.length}: {names.standing(match.points)}.")
        return self._prompter.confirm("Put it aside and start a new one?")

    def _carry_on(self) -> None:
        """Keep the saved game, with any new level, speed, counting or tutor from the options."""
        record = self._record
        if not record or record.finished:
            raise CribbageError("There is no unfinished game. `cribbage play` starts one.")
        settings = self._request.settings(record)
        tutor = self._request.tutor_for(record.tutor)
        if settings != record.settings or tutor != record.tutor:
            record.change(settings)
            record.tutor = tutor
            self._saves.save.write(record)
        if record.counting != settings.counting and not record.game.end:
            self._screen.say(f"Counting changes to {settings.counting} from the next deal.")

    def _bring_back(self) -> None:
        """Return the game that was put aside to the save, and put aside any that is there now."""
        self._record, has_put_one_aside = self._saves.bring_back(self._record)
        if has_put_one_aside:
            self._say_put_aside()
        with suppress(CribbageError):  # The game is back, and its next move saves any new settings.
            self._carry_on()

    def _start(self, new: Record) -> None:
        has_put_one_aside = self._saves.replace(self._record, new)
        self._record = new
        self._is_newly_started = True
        if has_put_one_aside:
            self._say_put_aside()

    def _new_loop(self, record: Record) -> GameLoop:
        """Return a loop for this game, with a host that saves each move, and two more commands."""

        def save_speed(speed: Speed) -> None:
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
        more_commands = [
            commands.speed(self._screen, save_speed),
            Command("n|new|new game", "start a new game (it asks first)", offer_new_game),
        ]
        has_tutor = record.has_tutor(self._screen.is_terminal)
        return GameLoop(seats, self._prompter, more_commands, has_tutor)

    def _play_one(self, record: Record) -> bool:
        """Play one game. If the player wants another, put that in the save and return True."""
        answer = self._play_and_ask_for_more(record)
        if answer is False or answer is NoAnswer.LEFT:
            return False
        if answer is True and not record.finished:  # The game is over, but its match is not.
            self._record = record.next_of_match()
            self._is_newly_started = True
            self._saves.save.write(self._record)
        else:  # Either all is finished, or the player typed `new` in the middle of the game.
            self._start(record.another())
        return True

    def _play_and_ask_for_more(self, record: Record) -> bool | NoAnswer:
        """Play a game to its end and return whether another is wanted, or why it was left."""
        loop = self._new_loop(record)
        loop.welcome()
        if not record.game.end:  # A match may have been saved between two of its games.
            self._introduce(loop.scene)
            if no_answer := loop.play():
                return no_answer
        self._saves.archive(record)
        loop.scene.outcome()
        return AnotherGamePrompt(
            self._prompter, in_match=not record.finished, record=record
        ).wants_more()

    def _introduce(self, scene: Scene) -> None:
        scene.introduce("Cribbage" if self._is_newly_started else "Carrying on: cribbage")
        scene.begin()
        if self._is_first_ever:
            self._screen.say(f"{self._prompter.numbers.how_to_choose()} {_FIRST_KEYS}")
            self._screen.gap()
            self._is_first_ever = False

    def _say_put_aside(self) -> None:
        self._screen.say("The other game is kept. To bring it back:")
        self._show_command("resume --previous")

    def _say_goodbye(self) -> None:
        if self._record and not self._record.finished:
            self._screen.say("Saved. To carry on:")
            self._show_command("resume")

    def _show_command(self, arguments: str) -> None:
        """Show a command to copy, with `--save` added if this is not the usual save."""
        if not self._saves.is_usual:
            arguments += f" --save {text.for_shell(self._saves.save.path)}"
        self._screen.line(f"  cribbage {arguments}")
