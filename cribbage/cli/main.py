"""Finds the command, and turns every failure into a short message and an exit code."""

import io
import sys
from collections.abc import Iterable
from importlib import import_module
from pathlib import PurePath
from typing import NoReturn

import click

from cribbage import __version__
from cribbage.cli import BARE
from cribbage.errors import CribbageError, Illegal, Unreadable
from cribbage.ui.terminal.screen import SPOKEN, usable_width

_COMMANDS_BY_HEADING = {
    "Play": ("play", "resume", "host", "join"),
    "Learn and practise": ("learn", "drill", "rules"),
    "Look back at your games": ("review", "stats", "log", "enter"),
    "Ask about some cards": ("score", "discard", "peg"),
    "For programmers": ("serve", "bot", "arena"),
}
COMMANDS = tuple(name for names in _COMMANDS_BY_HEADING.values() for name in names)
"""Each is the name of a module here, and of the command in it."""
_NOT_FOR_READING = ("bot", "serve")
"""These commands talk to programs, so they have no `--spoken`."""
_SPOKEN_OPTION = click.Option(
    ["--spoken"],
    is_flag=True,
    envvar="CRIBBAGE_SPOKEN",
    expose_value=False,
    callback=lambda command, _, spoken: command.meta.update({SPOKEN: spoken}),
    help="Use sentences in place of drawings, for a screen reader.",
)
_HOW_TO_READ_HELP = (
    "Options are extras that you can add after the command. Do not type the square brackets or "
    "bars. Where bars separate words, type just one of the words. In place of a word in capitals, "
    "type your own name, number or cards."
)
_OWN_OPTIONS = ("-h", "--help", "--version")
_NARROW_HELP = 60

# These are the exit codes.
_FAILED = 1
_WRONG_USAGE = 2
_INTERRUPTED = 130


class _Formatter(click.HelpFormatter):
    """Lays out `--help` as click does, but so that it also fits a narrow terminal."""

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        """Write options beside their descriptions or, on a narrow terminal, above them."""
        if self.width < _NARROW_HELP:
            col_max = 7  # click starts a new line after any option that is longer than this.
        super().write_dl(rows, col_max, col_spacing)


click.Context.formatter_class = _Formatter


class _Commands(click.Group):
    """The group of all commands. It imports a command's module only when that is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the commands in `--help`, under headings for what a player may want to do."""
        longest_name = max(map(len, COMMANDS))
        for heading, names in _COMMANDS_BY_HEADING.items():
            rows = []
            for name in names:
                command = self.get_command(ctx, name)
                assert command
                rows.append((name.ljust(longest_name), command.short_help or ""))
            with formatter.section(heading):
                formatter.write_dl(rows)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Import the command with this name.

        Unless its output is only for programs, it gets `--spoken`, which is for a screen reader,
        and a note on how to read its help.
        """
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"cribbage.cli.{cmd_name}"), cmd_name)
        if cmd_name not in _NOT_FOR_READING and _SPOKEN_OPTION not in command.params:
            command.params.append(_SPOKEN_OPTION)
            command.epilog = f"{command.epilog or ''}\n\n{_HOW_TO_READ_HELP}".lstrip()
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[BARE] = not args
        return super().parse_args(ctx, _with_command_first(args))


def _with_command_first(args: list[str]) -> list[str]:
    """Rewrite the other ways that people type a command into the one way that click reads."""
    match args:
        case []:
            return ["play"]
        case ["--spoken", command, *rest] if command in COMMANDS:
            return [command, "--spoken", *rest]
        case [option, *_] if option.startswith("-") and option not in _OWN_OPTIONS:
            return ["play", *args]
        case ["help"]:
            return ["--help"]
        case ["help", command, *_] if command in COMMANDS:
            return [command, "--help"]
        case ["help", *topic]:
            return ["rules", *topic]
    return args


@click.group(
    cls=_Commands,
    options_metavar="",
    subcommand_metavar="COMMAND",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="%(prog)s %(version)s")
def cribbage() -> None:
    """Cribbage for the terminal. With no command, it carries on your game or starts one.

    A COMMAND is one of the words listed below. If you are new to the game, type `cribbage learn`.
    For more on a command, add --help, as in `cribbage play --help`.
    """


def main(args: list[str] | None = None) -> NoReturn:
    """Run the command that `args` give, or else the process's own arguments, and exit."""
    _prepare_streams()
    try:
        status = cribbage.main(
            args,
            prog_name="cribbage",
            terminal_width=usable_width() - 1,
            standalone_mode=False,  # Failures come here, and click does not print them.
            windows_expand_args=False,  # A star in the scores or a seed is no file pattern.
        )
        sys.exit(status)
    except (click.Abort, KeyboardInterrupt):
        sys.exit(_INTERRUPTED)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "cribbage"
        _fail(_WRONG_USAGE, error.format_message(), f"See `{command} --help`.")
    except (Unreadable, Illegal) as error:
        _fail(_WRONG_USAGE, *error.args)
    except CribbageError as error:
        _fail(_FAILED, *error.args)
    except OSError as error:
        sys.stdout = _empty_stream()  # If the output failed, Python would try it again as it exits.
        _fail(_FAILED, f"{error.strerror}.")


def _prepare_streams() -> None:
    """Make standard input and output safe to use, even if closed or unable to print some name."""
    sys.stdin = sys.stdin or _empty_stream()
    sys.stdout = sys.stdout or _empty_stream()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()


def _empty_stream() -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO())


def _fail(status: int, *parts: object) -> NoReturn:
    """Print each part of a message on standard error, and exit. A path gets a line of its own."""
    from cribbage.ui.terminal import text

    for part in parts:
        words = text.printable(part)
        if isinstance(part, PurePath):
            lines = [f"  {words}"]
        else:
            lines = text.fold(words, usable_width()) if sys.stderr.isatty() else [words]
        click.echo("\n".join(lines), err=True)
    sys.exit(status)
