"""The program's entry. It loads nothing until Ctrl-C can end it quietly."""

import os
import signal
import sys

_INTERRUPTED = 130
"""This is the exit code that a shell gives a program ended by Ctrl-C."""


def main() -> None:
    """Run the command line, and exit with no traceback if Ctrl-C comes at any moment."""
    ctrl_c_pressed = False

    def on_ctrl_c(*_: object) -> None:
        nonlocal ctrl_c_pressed
        ctrl_c_pressed = True
        raise KeyboardInterrupt

    def on_unraisable(failure: "sys.UnraisableHookArgs") -> None:
        # If Ctrl-C strikes in a destructor or a callback, Python would print it and carry on.
        if failure.exc_type is KeyboardInterrupt:
            os._exit(_INTERRUPTED)
        sys.__unraisablehook__(failure)

    try:
        signal.signal(signal.SIGINT, on_ctrl_c)
        sys.unraisablehook = on_unraisable
        from cribbage.cli import main as command_line

        command_line.main()
    except BaseException:
        if ctrl_c_pressed:  # During an import, Ctrl-C can come out as another exception.
            sys.exit(_INTERRUPTED)
        raise


if __name__ == "__main__":
    main()
