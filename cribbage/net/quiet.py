"""The logger that both ends give to the websockets library."""

import logging

QUIET = logging.Logger(__name__, logging.CRITICAL)
"""A port scan or a dropped connection is no news, least of all in the middle of a game."""
