"""Room codes, seat tokens, passes and links."""

import re
import secrets
import unicodedata
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import urlsplit

from cribbage.errors import CribbageError

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which has no I, L, O or U to mishear or misread."""
_LENGTH = 8
"""Five bits each, so 40 in all."""
_LOOKALIKES = str.maketrans("ILO", "110")


def new_code() -> str:
    return read_code("".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH)))


def read_code(text: str) -> str:
    """A code in any case, with or without its hyphen, as `K7QM-3XWD`."""
    code = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).upper().translate(_LOOKALIKES)
    if len(code) != _LENGTH or not set(code) <= set(_ALPHABET):
        raise CribbageError("That is not a room code. One has 8 letters and digits: K7QM-3XWD.")
    return f"{code[:4]}-{code[4:]}"


def new_token() -> str:
    return secrets.token_hex(16)


def hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def read_url(text: str) -> str:
    """A server's address, as `http://HOST:PORT/PATH/`."""
    try:
        parts = urlsplit(text.strip() if "://" in text else f"http://{text.strip()}")
        scheme = {"ws": "http", "wss": "https"}.get(parts.scheme, parts.scheme)
        url = f"{scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}/"
        usable = parts.hostname and parts.port != 0 and "@" not in parts.netloc
        if usable and re.fullmatch("https?://[!-~]+", url):
            return url
    except ValueError:
        pass
    raise CribbageError("That is not a server's address. One looks like http://192.168.1.20:4121/.")


class Link(NamedTuple):
    url: str | None
    code: str
    seat_pass: str | None = None

    def __str__(self) -> str:
        return f"{self.url}#{self.code}" + (f"/{self.seat_pass}" if self.seat_pass else "")


def read_link(text: str) -> Link:
    """A table's or a seat's, or its end alone. Quotes around it are passed over."""
    address, mark, end = text.strip(" \t\r\n<>\"'().").rpartition("#")
    code, slash, seat_pass = end.partition("/")
    if slash and not mark and not re.fullmatch(r"\w{4}-\w{4}", code):
        raise CribbageError("That link has no room code. It should end like /#K7QM-3XWD.")
    seat_pass = re.sub(r"[\s/]", "", seat_pass)
    return Link(read_url(address) if address else None, read_code(code), seat_pass or None)
