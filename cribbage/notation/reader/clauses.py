"""A clause: some tokens that say one thing, such as "I threw the 9 and K".

It has at most one list of values, which are cards or numbers, and the words that say what the list
is. `splitting` cuts a line into clauses.

A token is one card, number, person, key word or mark. Filler, such as "the", has no token.
"""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from cribbage.notation.reader.tokens import Token
from cribbage.notation.reader.vocabulary import Kind
from cribbage.notation.written_game import Excerpt
from cribbage.rules.cards import Cards


def has(tokens: Iterable[Token], *kinds: Kind) -> bool:
    """Say whether any of the tokens is of one of these kinds."""
    return any(token.kind in kinds for token in tokens)


class Clause(Struct, eq=False):
    """One clause, with its place in its sentence and in the text."""

    line: int
    source: str
    """The whole of its line."""
    tokens: list[Token]
    is_standard: bool = False
    """Whether its line is in the standard form."""
    marks_before: list[Kind] = []
    """The marks and joining words that part it from the last clause of its sentence."""
    is_bracketed: bool = False
    sentence: list["Clause"] = []
    """Every clause of its sentence, with itself among them."""
    successor: "Clause | None" = None
    """The next clause of the text, which may be on a later line."""

    # Its tokens.

    def has(self, *kinds: Kind) -> bool:
        return has(self.tokens, *kinds)

    @property
    def kinds(self) -> set[Kind]:
        return {token.kind for token in self.tokens}

    @property
    def people(self) -> list[Token]:
        return [token for token in self.tokens if token.is_person]

    @property
    def values(self) -> list[Token]:
        return [token for token in self.tokens if token.is_value]

    @property
    def before(self) -> list[Token]:
        """Return the tokens before the list, which are all of them if there is no list."""
        values = self.values
        return self.tokens[: self.tokens.index(values[0])] if values else self.tokens

    @property
    def after(self) -> list[Token]:
        """Return the tokens after the list."""
        values = self.values
        return self.tokens[self.tokens.index(values[-1]) + 1 :] if values else []

    # Its list.

    @property
    def numbers(self) -> list[int]:
        """Return the values that could be numbers, as numbers."""
        return [token.number for token in self.tokens if token.number is not None]

    @property
    def cards(self) -> Cards:
        """Return the values that could be cards, as cards."""
        return tuple(card for token in self.tokens if token.could_be_card for card in token.cards)

    @property
    def card_count(self) -> int:
        """Return how many cards the list could be, counting each that is written as unknown."""
        unknown = [token for token in self.tokens if token.kind is Kind.UNKNOWN_CARD]
        return len(self.cards) + len(unknown)

    @property
    def has_sure_card(self) -> bool:
        """Say whether it has a value that cannot be a number, such as K or 5H."""
        return any(token.is_surely_card for token in self.tokens)

    # Its neighbours.

    @property
    def earlier(self) -> list["Clause"]:
        """Return the clauses before it in its sentence."""
        return self.sentence[: self.sentence.index(self)]

    @property
    def later(self) -> list["Clause"]:
        """Return the clauses after it in its sentence."""
        return self.sentence[self.sentence.index(self) + 1 :]

    def sentence_has(self, *kinds: Kind) -> bool:
        return any(clause.has(*kinds) for clause in self.sentence)

    def onwards(self) -> Iterator["Clause"]:
        """Yield this clause, and then each later one of the whole text."""
        clause: Clause | None = self
        while clause:
            yield clause
            clause = clause.successor

    @property
    def text(self) -> str:
        """Return its words as they were written, with the filler on either side of its tokens."""
        start = min(token.start for token in self.tokens)
        end = max(token.end for token in self.tokens)
        left_limit = max((token.end for each in self.earlier for token in each.tokens), default=0)
        punctuation = r"[^\w '\u2019]"
        leading = re.split(punctuation, self.source[left_limit:start])[-1]
        trailing = re.split(punctuation, self.source[end:])[0]
        # With no punctuation before the next clause, the trailing words are that clause's.
        is_run_on = bool(self.later) and self.later[0].tokens[0].start <= end + len(trailing)
        return (leading + self.source[start:end] + ("" if is_run_on else trailing)).strip()

    @property
    def excerpt(self) -> Excerpt:
        return Excerpt(self.line, self.text)
