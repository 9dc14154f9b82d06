"""The review that a player may ask for at the end of a game."""

from collections.abc import Callable

from cribbage.store.record import Record
from cribbage.ui.terminal.screen import Screen


def reviewer(screen: Screen, record: Record | None) -> Callable[[], None] | None:
    if not record:
        return None

    def review() -> None:
        from cribbage.coach.review import Review  # It loads numpy.
        from cribbage.ui.reports import review_report

        review_report.show(screen, Review(record), everything=False)

    return review
