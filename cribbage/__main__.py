"""The program's entry. It loads nothing until Ctrl-C can end it quietly."""

import os
import signal
import sys

_INTERRUPTED = 130


def main() -> None:
    pressed = False

    def interrupt(*_: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    def unraisable(failure: "sys.UnraisableHookArgs") -> None:
        if failure.exc_type is KeyboardInterrupt:
            os._exit(_INTERRUPTED)  # It struck where Python would print it and carry on.
        sys.__unraisablehook__(failure)

    try:
        signal.signal(signal.SIGINT, interrupt)
        sys.unraisablehook = unraisable
        from cribbage.cli import main as commands

        commands.main()
    except BaseException:
        if pressed:  # During an import, Ctrl-C can come out as another exception.
            sys.exit(_INTERRUPTED)
        raise


if __name__ == "__main__":
    main()
