"""Finds the phrases that say who dealt: "Dave dealt", "my crib", "Dealer: Ann" or "96*".

Each becomes one `DEALS` or `IS_PONE` token, so that later steps need not know its wording. The
person's own token stays only where they may also be the subject of what follows.

That token is the phrase's mark. A role is "dealer" or "pone", and a star on a name or score means
the dealer. The functions that read a phrase look at the start of `tokens`. They return the tokens
to put in its place and how many it used, or None if no such phrase starts there.
"""

from msgspec.structs import replace

from cribbage.notation.reader.tokens import Token
from cribbage.notation.reader.vocabulary import Kind

_NAMED = (Kind.NAME, Kind.WRITER, Kind.OPPONENT)
_ROLES = {Kind.DEALER: Kind.DEALS, Kind.PONE: Kind.IS_PONE}
_LINKS = (Kind.OPEN, Kind.COLON, Kind.TOTAL, Kind.TO, Kind.DASH, Kind.HAVE, Kind.WITH)
"""One of these may stand between a person and their role."""
_END = Token(Kind.STOP)


def marked(tokens: list[Token]) -> list[Token]:
    """Return the tokens, with a mark in place of each phrase that says who dealt."""
    result: list[Token] = []
    index = 0
    while index < len(tokens):
        rest = tokens[index:]
        replacement, length = _person_first(rest, result) or _role_first(rest) or (rest[:1], 1)
        result += replacement
        index += length
    return result


def _token_or_stop(tokens: list[Token], index: int) -> Token:
    return tokens[index] if index < len(tokens) else _END


def _mark(kind: Kind, person: Token, last: Token) -> Token:
    """Return the token that stands for a phrase from `person` to `last`."""
    return Token(kind, start=min(person.start, last.start), end=last.end, person=person)


def _person_first(tokens: list[Token], earlier: list[Token]) -> tuple[list[Token], int] | None:
    """Read a phrase that starts with the person. Return its new tokens, and how many it used.

    Examples are "Dave (dealer)", "Dave dealt" and "my crib". `earlier` has the line's tokens before
    it.
    """
    person = tokens[0]
    if person.kind not in _NAMED:
        return None
    if starred := _starred(tokens):
        return starred
    if scored := _role_after_score(tokens):
        return scored
    word_index = 2 if _token_or_stop(tokens, 1).kind in _LINKS else 1
    word = _token_or_stop(tokens, word_index)
    is_bracketed = (
        _token_or_stop(tokens, 1).kind is Kind.OPEN
        and _token_or_stop(tokens, word_index + 1).kind is Kind.CLOSE
    )
    length = word_index + 2 if is_bracketed else word_index + 1
    following = tokens[length:]
    if word.kind in _ROLES and not word.is_possessive:
        return [_mark(_ROLES[word.kind], person, word), *_as_subject(person, following)], length
    if word.kind is Kind.DEAL:
        return _deal_phrase(person, word, following), length
    is_discard = word.text.lower().endswith("cards") or _labels_a_discard(earlier, following)
    if word.kind is Kind.CRIB and not is_discard:
        kept_tokens = [person] if is_bracketed else [word]
        return [_mark(Kind.DEALS, person, word), *kept_tokens], length
    return None


def _starred(tokens: list[Token]) -> tuple[list[Token], int] | None:
    """Read a star on a name, or on the score after a name."""
    person = tokens[0]
    score = (
        _token_or_stop(tokens, 2)
        if _token_or_stop(tokens, 1).kind in (*_LINKS, Kind.ON)
        else _token_or_stop(tokens, 1)
    )
    if person.is_starred or (score.is_starred and score.number is not None):
        return [_mark(Kind.DEALS, person, person), replace(person, is_starred=False)], 1
    return None


def _role_after_score(tokens: list[Token]) -> tuple[list[Token], int] | None:
    """Read a phrase such as "South 96 (dealer)", "South (96, crib)" or "I was on 9 and dealing"."""
    index = 2 if _token_or_stop(tokens, 1).kind in (*_LINKS, Kind.ON) else 1
    if _token_or_stop(tokens, index).number is None:
        return None
    score_ends = index + 1
    links = (Kind.OPEN, Kind.CLOSE, Kind.COMMA, Kind.AND, Kind.WITH, Kind.TO)
    index = score_ends
    while _token_or_stop(tokens, index).kind in links:
        index += 1
    word = _token_or_stop(tokens, index)
    is_bracketed = any(token.kind is Kind.OPEN for token in tokens[1:index])
    stands_alone = _token_or_stop(tokens, index + 1).kind in (Kind.CLOSE, Kind.STOP, Kind.COMMA)
    # "Dave 4 in the crib" gives the crib's points, and says nothing new of the dealer.
    is_crib = word.kind is Kind.CRIB and (is_bracketed or tokens[index - 1].kind is Kind.WITH)
    if stands_alone and (word.kind in (*_ROLES, Kind.DEAL) or is_crib):
        mark = _mark(_ROLES.get(word.kind, Kind.DEALS), tokens[0], tokens[0])
        return [mark, *tokens[:index]], index + 1
    return None


def _as_subject(person: Token, following: list[Token]) -> list[Token]:
    """Return the person's token if the words that follow are about them too, and else nothing."""
    goes_on = _token_or_stop(following, 0).kind not in (
        Kind.COMMA,
        Kind.STOP,
        Kind.CLOSE,
        Kind.DASH,
    )
    return [person] if goes_on and not _token_or_stop(following, 0).is_person else []


def _deal_phrase(person: Token, verb: Token, following: list[Token]) -> list[Token]:
    """Read "Dave dealt", "Dave dealt me 4 5 6 9 Q K" or "Dave dealt: 4 5 6 9 Q K".

    Return the tokens to put in place of the person and the verb. The first two say who dealt. In
    the last, the cards are those that Dave was dealt, so it becomes "Dave had".
    """
    mark = _mark(Kind.DEALS, person, verb)
    first = _token_or_stop(following, 0)
    if first.is_person and not first.is_possessive and _token_or_stop(following, 1).could_be_card:
        return [mark]
    is_label = first.kind is Kind.COLON and _token_or_stop(following, 1).could_be_card
    if verb.text.lower() == "dealt" and (is_label or first.could_be_card):
        return [person, replace(verb, kind=Kind.HAVE)]
    if is_label:
        return [mark]
    return [mark, *_as_subject(person, following)]


def _labels_a_discard(earlier: list[Token], following: list[Token]) -> bool:
    """Say whether a phrase such as "My crib: 9 K" lists a discard, whoever's crib it is."""
    # "To my crib: 9 K" does say whose crib it is.
    if earlier and earlier[-1].kind is Kind.TO:
        return False
    card_count = 0
    for token in following:
        if token.could_be_card:
            card_count += len(token.cards)
        elif token.kind not in (Kind.COLON, Kind.COMMA, Kind.AND):
            break
    return card_count == 2


def _role_first(tokens: list[Token]) -> tuple[list[Token], int] | None:
    """Read a phrase that ends with the person, such as "Dealer: Ann" or "the crib was his"."""
    word = tokens[0]
    is_role = word.kind in _ROLES
    if not is_role and word.kind not in (Kind.DEAL, Kind.CRIB):
        return None
    person_index = 2 if _token_or_stop(tokens, 1).kind in _LINKS else 1
    person = _token_or_stop(tokens, person_index)
    if person.kind not in _NAMED:
        return None
    is_bracketed = (
        _token_or_stop(tokens, 1).kind is Kind.OPEN
        and _token_or_stop(tokens, person_index + 1).kind is Kind.CLOSE
    )
    length = person_index + 2 if is_bracketed else person_index + 1
    following = tokens[length:]
    mark = _mark(_ROLES.get(word.kind, Kind.DEALS), person, word)
    if is_role:
        return [mark, *_as_subject(person, following)], length
    # In "Crib: my 9 and K" and "Deal: me 4 5 6 9 Q K", the person owns the cards.
    ends_here = _token_or_stop(following, 0).kind in (
        Kind.STOP,
        Kind.COMMA,
        Kind.DASH,
        Kind.BAR,
        Kind.CLOSE,
    )
    if not (is_bracketed or ends_here):
        return None
    return ([mark, word] if word.kind is Kind.CRIB else [mark]), length
