"""Reads JSON that comes from outside: saves and the bot protocol."""

import json
from collections.abc import Container
from typing import Any, TypeVar

from cribbage.errors import Unreadable

T = TypeVar("T")
_REQUIRED: Any = object()


def parse(data: bytes | str) -> "Fields":
    try:
        return Fields(json.loads(data))
    except RecursionError:
        raise Unreadable("it is nested too deep") from None
    except ValueError:
        raise Unreadable("it is cut short or is not JSON") from None


class Fields:
    """A JSON object whose values are checked as they are read."""

    def __init__(self, value: object) -> None:
        if not isinstance(value, dict):
            raise Unreadable("a JSON object was expected")
        self.raw: dict[str, Any] = value

    def get(
        self, key: str, kind: type[T], among: Container[T] | None = None, default: Any = _REQUIRED
    ) -> T:
        value = self.raw.get(key)
        if value is None and default is not _REQUIRED:
            return default  # type: ignore[no-any-return]
        return _checked(key, value, kind, among)

    def each(self, key: str, kind: type[T], among: Container[T] | None = None) -> tuple[T, ...]:
        return tuple(_checked(key, item, kind, among) for item in self.get(key, list))

    def part(self, key: str) -> "Fields | None":
        """An object within this one, which may be left out."""
        return None if self.raw.get(key) is None else Fields(self.get(key, dict))


def _checked(key: str, value: object, kind: type[T], among: Container[T] | None) -> T:
    if type(value) is not kind or (among is not None and value not in among):
        raise Unreadable(f'"{key}" is missing or has a wrong value')
    return value
