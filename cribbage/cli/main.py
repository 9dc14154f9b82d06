"""Finds the command, and turns every failure into a short message and an exit code."""

import io
import sys
from collections.abc import Iterable
from importlib import import_module
from pathlib import PurePath
from typing import Any, NoReturn

import click

from cribbage import __version__
from cribbage.cli import BARE
from cribbage.errors import CribbageError, Illegal, Unreadable
from cribbage.ui.terminal.screen import SPOKEN, usable_width

COMMANDS = (
    "play", "resume", "learn", "drill", "host", "join", "rules", "score", "log", "stats", "review",
    "discard", "peg", "serve", "bot", "arena",
)  # fmt: skip
_SILENT = ("bot", "serve")
_SPOKEN = click.Option(
    ["--spoken"],
    is_flag=True,
    envvar="CRIBBAGE_SPOKEN",
    expose_value=False,
    callback=lambda command, _, spoken: command.meta.update({SPOKEN: spoken}),
    help="Words for a screen reader, in place of drawings.",
)
_OWN_OPTIONS = ("-h", "--help", "--version")


class _Formatter(click.HelpFormatter):
    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        """On a narrow terminal, put each description under its option."""
        super().write_dl(rows, col_max if self.width >= 60 else 7, col_spacing)


click.Context.formatter_class = _Formatter


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"cribbage.cli.{cmd_name}"), cmd_name)
        if cmd_name not in _SILENT and _SPOKEN not in command.params:
            command.params.append(_SPOKEN)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[BARE] = not args
        if args[:1] == ["--spoken"] and args[1:2] and args[1] in COMMANDS:
            args = [args[1], "--spoken", *args[2:]]
        if not args or (args[0].startswith("-") and args[0] not in _OWN_OPTIONS):
            args = ["play", *args]
        elif args[0] == "help":
            topic = args[1:] and args[1] not in COMMANDS
            args = ["rules", *args[1:]] if topic else [*args[1:2], "--help"]
        return super().parse_args(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="%(prog)s %(version)s")
def cribbage() -> None:
    """Cribbage for the terminal. With no command, it carries on your game or starts one.

    New to the game? Type `cribbage learn`. For more on a command, type `cribbage COMMAND --help`.
    """


def main(args: list[str] | None = None) -> NoReturn:
    nowhere = io.TextIOWrapper(io.BytesIO())  # It stands in for a stream that was closed.
    sys.stdin, sys.stdout = sys.stdin or nowhere, sys.stdout or nowhere
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    try:
        how: dict[str, Any] = {"standalone_mode": False, "windows_expand_args": False}
        sys.exit(cribbage.main(args, "cribbage", terminal_width=usable_width() - 1, **how))
    except (click.Abort, KeyboardInterrupt):
        sys.exit(130)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "cribbage"
        _fail(2, error.format_message(), f"See `{command} --help`.")
    except CribbageError as error:
        _fail(2 if isinstance(error, Unreadable | Illegal) else 1, *error.args)
    except OSError as error:
        sys.stdout = nowhere  # If the output failed, Python would try it again as it exits.
        _fail(1, f"{error.strerror}.")


def _fail(status: int, *parts: object) -> NoReturn:
    from cribbage.ui.terminal import text

    for part in parts:
        words = text.printable(part)
        if isinstance(part, PurePath):
            lines = [f"  {words}"]
        else:
            lines = text.fold(words, usable_width()) if sys.stderr.isatty() else [words]
        click.echo("\n".join(lines), err=True)
    sys.exit(status)
