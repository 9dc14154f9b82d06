"""Builds every table in `cribbage/engine/data` from the rules and self-play."""

import cribbage.engine.expert  # noqa: F401 (it sets the thread count before numpy loads)
