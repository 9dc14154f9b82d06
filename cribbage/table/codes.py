"""Makes and reads room codes, secrets and links.

A table's link is a server's address and a room code: `http://192.168.1.20:4121/#K7QM-3XWD`.
A link to one seat adds a slash and a pass, which is a secret that takes that seat once.
"""

import re
import secrets
import unicodedata
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import urlsplit

from cribbage.errors import CribbageError

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""This is Crockford's base 32, which has no I, L, O or U to mishear or misread."""
_CODE_LENGTH = 8
"""Each character has five bits, so a code has 40."""
_LOOKALIKES = str.maketrans("ILO", "110")
_AROUND_A_LINK = " \t\r\n<>\"'()."
"""The characters that may come with a link when it is pasted from a message."""


class Link(NamedTuple):
    """The parts of a link to a table, or to one of its seats."""

    url: str | None
    """The server's address, or None if only the end of the link was given."""
    code: str
    seat_pass: str | None = None

    def __str__(self) -> str:
        table_link = f"{self.url}#{self.code}"
        return f"{table_link}/{self.seat_pass}" if self.seat_pass else table_link


def new_code() -> str:
    """Return a random room code."""
    return read_code("".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH)))


def new_token() -> str:
    """Return a secret of 128 random bits, for a seat's token or a pass."""
    return secrets.token_hex(16)


def hashed(secret: str) -> str:
    """Return the form in which a token or a pass is stored."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def read_code(text: str) -> str:
    """Return a room code as `K7QM-3XWD`, however it was typed, spaced or hyphenated."""
    plain = unicodedata.normalize("NFKC", text)  # This turns full-width letters into ASCII.
    letters_and_digits = re.sub(r"[\W_]", "", plain)
    code = letters_and_digits.upper().translate(_LOOKALIKES)
    if len(code) != _CODE_LENGTH or not all(character in _ALPHABET for character in code):
        raise CribbageError("That is not a room code. One has 8 letters and digits: K7QM-3XWD.")
    return f"{code[:4]}-{code[4:]}"


def read_url(text: str) -> str:
    """Return a server's address as `http://HOST:PORT/PATH/`, or as the same with `https`."""
    refusal = CribbageError(
        "That is not a server's address. One looks like http://192.168.1.20:4121/."
    )
    address = text.strip()
    try:
        parts = urlsplit(address if "://" in address else f"http://{address}")
        port = parts.port  # Reading it raises if it is not a number.
    except ValueError:
        raise refusal from None
    scheme = {"ws": "http", "wss": "https"}.get(parts.scheme, parts.scheme)
    url = f"{scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}/"
    has_user_name = "@" in parts.netloc
    is_http_in_visible_ascii = re.fullmatch("https?://[!-~]+", url)
    if not parts.hostname or port == 0 or has_user_name or not is_http_in_visible_ascii:
        raise refusal
    return url


def read_link(text: str) -> Link:
    """Return the parts of a whole link, or of what follows its `#`: a code and any pass."""
    address, hash_sign, fragment = text.strip(_AROUND_A_LINK).rpartition("#")
    code, slash, seat_pass = fragment.partition("/")
    # With no `#`, a slash comes either before a pass or in an address that has lost its code.
    looks_like_a_code = re.fullmatch(r"\w{4}-\w{4}", code)
    if slash and not hash_sign and not looks_like_a_code:
        raise CribbageError("That link has no room code. It should end like /#K7QM-3XWD.")
    # A long link may have been folded over two lines, or given a final slash.
    seat_pass = re.sub(r"[\s/]", "", seat_pass)
    url = read_url(address) if address else None
    return Link(url, read_code(code), seat_pass or None)
