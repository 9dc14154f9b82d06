"""Provides the logger that both ends give to the websockets library, to keep it from printing."""

import logging

QUIET_LOGGER = logging.Logger(__name__, logging.CRITICAL)
"""A port scan or a dropped connection is no news, least of all in the middle of a game."""
