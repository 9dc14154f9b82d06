"""Events as the JSON that `log --json` prints."""

from dataclasses import fields
from typing import Any

from cribbage.rules import events


def as_json(event: events.Event) -> dict[str, Any]:
    line: dict[str, Any] = {"event": type(event).__name__.lower()}
    for field in fields(event):
        line["for" if field.name == "reason" else field.name] = getattr(event, field.name)
    if isinstance(event, events.Start) and event.seed is None:
        del line["seed"]
    if isinstance(event, events.Score):
        line["parts"] = [part._asdict() for part in event.parts]
    return line
