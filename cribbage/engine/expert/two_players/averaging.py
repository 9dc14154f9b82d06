"""The old name of `cribbage.engine.expert.averaging`. It goes once `cli/peg.py` uses the new."""

from cribbage.engine.expert.averaging import rate_plays

__all__ = ["rate_plays"]
