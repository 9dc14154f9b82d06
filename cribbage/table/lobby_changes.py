"""The notices that follow from one lobby and the next."""

from cribbage.table.messages import Chair, Lobby, Notice, NoticeKind


def between(old: Lobby | None, new: Lobby) -> list[Notice]:
    """That a stand-in is allowed is no news of the past, so no server sends a notice of it.
    The first release's server sends none at all."""
    now = {chair.name: chair for chair in new.chairs if chair.name}
    before = {name: Chair("person", name, present=True) for name in now}
    if old:
        before = {chair.name: chair for chair in old.chairs if chair.name}
    notices = [Notice("removed", name) for name in before if name not in now]
    for name, chair in now.items():
        if kind := _change(before.get(name), chair):
            notices.append(Notice(kind, name))
    return [n for n in notices if n.kind == "may_stand_in" or not new.sends_notices]


def _change(old: Chair | None, new: Chair) -> NoticeKind | None:
    if not old:
        return "sat"
    if new.stand_in and not old.stand_in:
        return "stand_in"
    if new.may_stand_in and not old.may_stand_in:
        return "may_stand_in"
    if new.present != old.present:
        return "back" if new.present else "away"
    return "ready" if new.ready and not old.ready else None
