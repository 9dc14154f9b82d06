"""Cuts a line's tokens into sentences, and those into clauses with at most one list each.

Punctuation parts clauses where there is any, but players often write none, as in "kept 4 5 6 Q
threw 9 K cut 5". A part is a stretch between punctuation marks, which may hold several clauses.

A token is one value (a card or a number), person, key word or mark, and a list is the values that
belong together. A clause's `before` and `after` are the tokens on either side of its list. Filler
such as "the" has no token, but is kept as the next one's `word_before`. A `STRANGE` token is an
unknown word.
"""

from itertools import takewhile

from cribbage.notation.reader.clauses import Clause, has
from cribbage.notation.reader.tokens import Token
from cribbage.notation.reader.vocabulary import LIST_MARKS, Kind
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size

_BREAKS = (*LIST_MARKS, Kind.THEN, Kind.BECAUSE, Kind.BUT, Kind.BAR)
_BRACKETS = (Kind.OPEN, Kind.CLOSE)
_BETWEEN_SCORES = (Kind.DASH, Kind.TO, Kind.VERSUS)
_AFTER_A_LIST = (
    Kind.POINTS, Kind.LEVEL, Kind.AHEAD, Kind.BEHIND, Kind.LAST_CARD, Kind.GO, Kind.HEELS,
)  # fmt: skip
"""Between two lists, these words belong to the first."""
_ENDS_ANY_LIST = (
    "is",
    "was",
    "are",
    "were",
    "from",
    "by",
    "leaving",
    "left",
    "as",
    "about",
    "that",
)
"""These are filler, but no list runs on through one."""
_VERBS = (Kind.HAVE, Kind.KEEP, Kind.THROW, Kind.GIVE, Kind.PUT, Kind.PLAYED, Kind.LED)
_CALLS = (Kind.GO, Kind.LAST_CARD)
_MOST_SCORES = 3
_MOST_DEALT = HAND_SIZE + discard_size(2)


def split(line: Clause) -> list[Clause]:
    """Return the clauses of a line, which is given as one long clause."""
    clauses: list[Clause] = []
    start = 0
    for index, token in enumerate([*line.tokens, Token(Kind.STOP)]):
        if token.kind is Kind.STOP:
            sentence = _split_sentence(_with_tokens(line, line.tokens[start:index]))
            for clause in sentence:
                clause.sentence = sentence
            clauses += sentence
            start = index + 1
    return clauses


def _with_tokens(clause: Clause, tokens: list[Token]) -> Clause:
    """Return another clause of the same line, and inside the same brackets."""
    return Clause(
        clause.line, clause.source, tokens, clause.is_standard, is_bracketed=clause.is_bracketed
    )


def _split_sentence(sentence: Clause) -> list[Clause]:
    """Return a sentence's clauses, cutting first at punctuation and then between lists."""
    clauses = []
    for part in _parts(sentence):
        while (cut := _first_cut(part.tokens)) is not None:
            rest = _with_tokens(part, part.tokens[cut:])
            part.tokens = part.tokens[:cut]
            clauses.append(part)
            part = rest
        clauses.append(part)
    return clauses


# Cutting at punctuation.


def _parts(sentence: Clause) -> list[Clause]:
    """Cut a sentence at its brackets and marks, except those inside a list."""
    parts = [_with_tokens(sentence, [])]
    depth = 0
    for index, token in enumerate(sentence.tokens):
        if token.kind is Kind.OPEN:
            depth += 1
        elif token.kind is Kind.CLOSE:
            depth = max(depth - 1, 0)
        if _is_break(parts[-1], token, sentence.tokens[index + 1 :]):
            if parts[-1].tokens:
                parts.append(_with_tokens(sentence, []))
            parts[-1].marks_before.append(token.kind)
            parts[-1].is_bracketed = depth > 0
        elif token.kind not in _BRACKETS:
            parts[-1].tokens.append(token)
    return [part for part in parts if part.tokens]


def _is_break(part: Clause, token: Token, following: list[Token]) -> bool:
    """Say whether a token ends the part that has been gathered so far."""
    awaits_its_list = bool(part.tokens) and not part.values
    value_is_next = bool(following) and following[0].is_value
    if token.kind in _BRACKETS:
        # The brackets of "North (92)" and "Crib (Dave's): 4" hold more of the same clause.
        is_whole_call = part.has(Kind.GO, Kind.SAID_GO, Kind.PAIRED)
        return (
            not awaits_its_list or is_whole_call or (token.kind is Kind.CLOSE and part.is_bracketed)
        )
    if token.kind is Kind.COLON:
        # In "Discards: me 9 K" the word before the colon is a heading, for more than one list.
        is_heading = bool(following) and not value_is_next and not part.people
        if part.values:
            return part.tokens[-1].is_value
        return is_heading or not awaits_its_list
    if token.kind in LIST_MARKS and part.values:
        return not _list_goes_on(part, [token, *following])
    if token.kind in (Kind.DASH, Kind.BAR, Kind.AND, Kind.PLUS) and awaits_its_list:
        return not value_is_next  # "Dave - 8" is one clause, and so is "Dave | 8" in a table.
    return token.kind in _BREAKS


def _list_goes_on(part: Clause, following: list[Token]) -> bool:
    """Say whether a part's list goes on in these tokens, which start with a mark."""
    while (cut := _first_cut(part.tokens)) is not None:
        part = _with_tokens(part, part.tokens[cut:])  # Only its last list can go on.
    if not part.values:
        return False
    marks = list(takewhile(lambda token: token.kind in (*LIST_MARKS, Kind.STRANGE), following))
    rest = following[len(marks) :]
    if not rest or not rest[0].is_value:
        return False
    value, *after_value = rest
    if marks[0].kind is Kind.DASH and part.card_count >= HAND_SIZE and not part.has(Kind.DASH):
        return False  # As in "4 5 6 Q / 9 K".
    is_complete = part.card_count == _MOST_DEALT or has(part.before[-1:], Kind.FOR)
    if is_complete and value.word_before not in ("", "and"):
        return False  # As in "2 3 5 5 10 J and the 2 and 3 go", or "for 6 and the 4".
    if _is_count_of_hand(part, marks[0], value, after_value):
        return False
    if _is_at_edge_of_starter(part, marks[0], value, after_value):
        return False
    return _joins(part.values, [*part.after, *marks], value)


def _is_count_of_hand(part: Clause, mark: Token, value: Token, following: list[Token]) -> bool:
    """Say whether a value is a hand's points, as in "3 7 8 8 - 8", and not one more card."""
    has_every_suit = all(card.suit for card in part.cards) and part.card_count > 1
    # In "3, 7, 8, 8, 8" the same mark parts the cards, so it sets nothing apart.
    is_keep = part.card_count == HAND_SIZE and not part.has(mark.kind)
    if value.number is None or not (is_keep or has_every_suit):
        return False
    beyond_marks = [token for token in following if token.kind not in LIST_MARKS]
    is_last = not any(token.is_value for token in beyond_marks[:1])
    # "4 5 6 9 and 10" may be a whole hand at a table of three.
    return is_last and (
        mark.kind is not Kind.AND or all(each.is_surely_card for each in part.values)
    )


def _is_at_edge_of_starter(part: Clause, mark: Token, value: Token, following: list[Token]) -> bool:
    """Say whether a mark parts the starter from a list, as in "cut J, 2" or "9 K, 5 cut"."""
    rest_of_part = list(takewhile(lambda token: token.kind not in _BREAKS, following))
    starter_is_before = part.has(Kind.CUT) and not part.has(Kind.KEEP, Kind.THROW, Kind.HAVE)
    if starter_is_before and part.card_count == 1:
        return True
    is_set_apart = bool(value.word_before) or not part.has(mark.kind)
    is_only_value = not any(token.is_value for token in rest_of_part)
    return has(rest_of_part[:1], Kind.CUT) and is_only_value and is_set_apart


def _joins(values: list[Token], between: list[Token], value: Token) -> bool:
    """Say whether a value belongs to the list before it, given the tokens between them."""
    kinds = [token.kind for token in between]
    if value.word_before in _ENDS_ANY_LIST or _is_count_after_suits(values, kinds, value):
        return False
    are_cards = all(each.could_be_card for each in (*values, value))
    # Cutting a list short at an unknown word would make two lists that look like discards.
    may_be_between = [*LIST_MARKS, Kind.STRANGE] if len(values) < HAND_SIZE else [*LIST_MARKS]
    if values[-1].is_plural:
        may_be_between.append(Kind.WITH)  # As in "two fives with a ten".
    if are_cards and all(kind in may_be_between for kind in kinds):
        return True
    if any(each.number is None for each in (*values, value)):
        # Digits that run together are cards beside other cards, as in "45 6Q".
        return not kinds and bool(values[-1].cards) and value.is_surely_card
    # What is left is scores: two as in "45 to 52", or three as in "45-52-60".
    if len(values) == 1:
        return len(kinds) < 2 and all(kind in _BETWEEN_SCORES for kind in kinds)
    return value.is_hyphenated and values[-1].is_hyphenated and len(values) < _MOST_SCORES


def _is_count_after_suits(values: list[Token], between: list[Kind], value: Token) -> bool:
    """Say whether a value is like the 4 of "2H 9D 10C KS 4", a number after a suited hand."""
    cards = [card for each in values for card in each.cards]
    is_hand_in_suits = len(cards) == HAND_SIZE and all(card.suit for card in cards)
    return is_hand_in_suits and not between and value.number is not None


# Cutting where there is no punctuation.


def _first_cut(tokens: list[Token]) -> int | None:
    """Return the index at which a second clause starts among a part's tokens, if one does."""
    values: list[Token] = []
    list_end = 0
    for index, token in enumerate(tokens):
        if values and token.kind in (Kind.SUPPOSING, Kind.DENYING):
            return _cut_between(tokens, list_end, index)
        # In "4 10 I get last", the person is not the owner of the list.
        if len(values) > 1 and token.is_person and has(tokens[index + 2 :][:1], *_CALLS):
            return _cut_between(tokens, list_end, index)
        # In "she said go I played 2", a call is a whole clause.
        if token.is_person and not values and has(tokens[index - 1 : index], Kind.SAID_GO):
            return index
        if token.is_person and token.word_before == "it" and has(tokens[:index], Kind.PAIRED):
            return index
        if not token.is_value:
            continue
        if values and not _joins(values, tokens[list_end:index], token):
            return _cut_between(tokens, list_end, index)
        values.append(token)
        list_end = index + 1
    return None


def _cut_between(tokens: list[Token], list_end: int, next_start: int) -> int:
    """Return where to cut the words between one list and the next.

    The first list keeps any phrase such as "points" or "to the crib", and the next takes the rest.
    """
    cut = list_end
    while cut < next_start and (length := _trailing_phrase(tokens[:cut], tokens[cut:])):
        cut += length
    return cut


def _trailing_phrase(clause: list[Token], following: list[Token]) -> int:
    """Return how many of the tokens that follow a clause make one more phrase of it, or 0.

    Such a phrase is a word like "points", a place or reason like "in the crib" or "for a run", or
    the owner of a lone number. The caller makes sure that `following` reaches to the next list or
    clause.
    """
    if following[0].kind in _AFTER_A_LIST:
        return 1
    is_lone_value = len(clause) == 1
    if is_lone_value and following[0].kind is Kind.CUT and not following[1].is_value:
        return 1  # As in "jack cut for 2".
    noun_index = 1 if following[0].kind in (Kind.TO, Kind.FOR) else 0
    while following[noun_index].kind is Kind.DEALS:
        noun_index += 1
    if noun_index and following[noun_index].is_possessive and has(following[2:3], Kind.HAND):
        noun_index += 1  # As in "16 in my hand".
    noun = following[noun_index]
    nouns = (Kind.CRIB, Kind.HAND, Kind.PLAY, Kind.COMBINATION, *_AFTER_A_LIST)
    is_place_or_reason = noun_index > 0 and noun.kind in nouns
    # A lone number may have its owner after it, as in "45 me 52 Dave".
    values = [token for token in clause if token.is_value]
    is_lone_number = len(values) == 1 and values[0].number is not None
    lacks_owner = not any(token.is_person for token in clause) and not has(
        clause, Kind.CUT, Kind.TOTAL
    )
    starts_own_clause = noun.is_possessive or has(following[noun_index + 1 :][:1], *_VERBS)
    is_owner = is_lone_number and lacks_owner and noun.is_person and not starts_own_clause
    return noun_index + 1 if is_place_or_reason or is_owner else 0
