"""Sharpens a line's tokens by their neighbours, as when a suit is joined to its rank.

A token is one value (a card or a number), person, key word or mark. Filler such as "the" has no
token, but is kept as the next one's `word_before`. `before` and `after` are a token's neighbours,
or `_EDGE` at the ends of the line. A star marks the dealer, and a `STRANGE` token is an unknown
word.
"""

import re
from itertools import takewhile

from msgspec.structs import replace

from cribbage.errors import Unreadable
from cribbage.notation.reader import vocabulary
from cribbage.notation.reader.tokens import Token
from cribbage.notation.reader.vocabulary import LIST_MARKS, Kind
from cribbage.rules.cards import JACK, SOME_TEN, Card
from cribbage.rules.scoring import HAND_SIZE

_EDGE = Token(Kind.STOP)
_AMONG_SUITS = (Kind.SUIT, Kind.OPEN, Kind.CLOSE, *LIST_MARKS)
_AFTER_A_NUMBER = (Kind.POINTS, Kind.AHEAD, Kind.BEHIND)


def refined(tokens: list[Token]) -> list[Token]:
    """Return the tokens with suits and stars attached, and each word in the sense that fits.

    Tokens that would mislead are dropped. Refuse an x, which stands for any ten-card.
    """
    for token in tokens:
        if SOME_TEN in token.cards:
            raise Unreadable("Write which ten-card each x is, since pairs and runs depend on it.")
    tokens = _with_stars_attached(tokens)
    tokens = _with_suits_shared_out(tokens)
    tokens = _with_suits_attached(tokens)
    tokens = _with_who_named(tokens)
    tokens = _with_labels_unbracketed(tokens)
    result = []
    for before, token, after in zip([_EDGE, *tokens], tokens, [*tokens[1:], _EDGE], strict=False):
        if not _is_needless(before, token, after):
            result.append(_as_card_or_number(_in_its_sense(before, token, after), after))
    return result


def _is_needless(before: Token, token: Token, after: Token) -> bool:
    """Say whether a token would only mislead the later steps.

    The 2 of "game 2 against Sue" is no score, that of "two pairs" is no count, and "hand and crib"
    must not be cut in two.
    """
    numbers_a_game = token.word_before == "game" and token.number is not None and not after.is_value
    is_between_hand_and_crib = (before.kind, after.kind) == (Kind.HAND, Kind.CRIB)
    numbers_combinations = token.number is not None and _is_plural_combination(token, after)
    if numbers_a_game or numbers_combinations:
        return True
    return is_between_hand_and_crib and token.kind in LIST_MARKS


def _is_plural_combination(value: Token, after: Token) -> bool:
    """Say whether a value is straight before a word such as "pairs" or "fifteens"."""
    is_plural = after.text.lower() in ("pairs", "runs", "fifteens", "15s")
    return after.kind is Kind.COMBINATION and is_plural and after.start <= value.end + 1


def _in_its_sense(before: Token, token: Token, after: Token) -> Token:
    """Settle a word with two senses, such as "scores" or "play", by the tokens beside it."""
    if token.kind is Kind.NOTHING and _is_zero(before, token, after):
        return replace(token, kind=Kind.VALUE, number=0)
    if token.is_person:
        return token
    kind = _kind_as_verb(before, token, after) or _kind_as_label(before, token, after)
    if token.text == "n":  # As in "9 n K".
        kind = Kind.AND
    if token.text.lower() == "up" and before.is_surely_card and not before.word_before:
        kind = Kind.CUT  # As in "Queen of spades up".
    if token.text.lower() == "plays" and before.number is not None and after.number is not None:
        kind = Kind.VERSUS  # As in "17 plays 23".
    if token.text.lower() == "lead" and before.kind is Kind.POINTS:
        kind = Kind.AHEAD
    return replace(token, kind=kind or token.kind)


def _is_zero(before: Token, token: Token, after: Token) -> bool:
    """Say whether a word such as "nothing" or "love" is surely the number 0."""
    is_in_scores = token.is_hyphenated or after.is_hyphenated or after.kind is Kind.LEVEL
    is_a_count = before.kind in (Kind.FOR, Kind.SCORED, Kind.TOTAL, Kind.ON, Kind.PEGGED)
    # These are "nil", "not on the board", "yet to score" and "hadn't scored".
    is_only_of_scores = re.search("^nil$|board$|to score$|scored$", token.text.lower())
    return is_in_scores or is_a_count or bool(is_only_of_scores)


def _kind_as_verb(before: Token, token: Token, after: Token) -> Kind | None:
    """Return the kind of a word that is a verb here: "he scores", "I pair" or "lose the 9"."""
    word = token.text.lower()
    if word in ("lose", "lost") and after.word_before == "the" and after.could_be_card:
        return Kind.THROW
    if not before.is_person or before.is_possessive:
        return None
    if word in ("score", "scores"):
        return Kind.SCORED
    verb_to_pair = "pair" if before.text.lower() == "i" else "pairs"
    return Kind.PAIRED if word == verb_to_pair else None


def _kind_as_label(before: Token, token: Token, after: Token) -> Kind | None:
    """Return the kind of a word that heads a part of the deal here, as in "Play:" or "Count:"."""
    word = token.text.lower()
    if before.kind is not Kind.STOP and token.word_before != "the":
        return None
    stands_alone = after is _EDGE or after.kind in (Kind.COLON, Kind.DASH, Kind.OPEN)
    if word in ("play", "peg") or (word in ("plays", "played") and stands_alone):
        return Kind.PLAY
    return Kind.SHOW if word == "count" and stands_alone else None


def _with_who_named(tokens: list[Token]) -> list[Token]:
    """Put the last person in place of the "who" of "Sue, who was ahead"."""
    result: list[Token] = []
    for token in tokens:
        people = [earlier for earlier in result[-2:] if earlier.is_person]
        if token.kind is not Kind.WHO:
            result.append(token)
        elif people:
            result.append(replace(token, kind=people[-1].kind, seat=people[-1].seat))
    return result


def _with_labels_unbracketed(tokens: list[Token]) -> list[Token]:
    """Bring into a value's clause any word in brackets after it that says whose or what it is.

    So "45 (me)" becomes "me 45", "8 (hand)" "8 in hand", and "7 (Dave, go)" "Dave 7 (go)".
    """
    result = list(tokens)
    for index in reversed(range(len(tokens) - 3)):
        value, bracket, label, mark = tokens[index : index + 4]
        if not (value.is_value and bracket.kind is Kind.OPEN):
            continue
        is_closed = mark.kind is Kind.CLOSE
        # This takes the place of the closing bracket, so that the clause still ends there.
        pause = replace(mark, kind=Kind.THEN)
        if label.is_person and is_closed and value.is_hyphenated and not value.could_be_card:
            continue  # The brackets of "45-52 (me first)" are about both scores.
        if label.is_person and is_closed and _ends_a_list(tokens[: index + 1]):
            result[index : index + 4] = [value, label, pause]
        elif label.is_person and is_closed:
            result[index : index + 4] = [label, value, pause]
        elif label.is_person and mark.kind is Kind.COMMA:
            result[index : index + 4] = [label, value, bracket]
        elif label.kind in (Kind.HAND, Kind.PLAY) and is_closed:
            result[index : index + 4] = [value, replace(bracket, kind=Kind.TO), label, pause]
    return result


def _ends_a_list(tokens: list[Token]) -> bool:
    """Say whether the last of these tokens is the last of two values or more."""
    before = [token for token in tokens[-3:-1] if token.kind not in LIST_MARKS]
    return bool(before) and before[-1].is_value


def _with_stars_attached(tokens: list[Token]) -> list[Token]:
    """Put each star on the token before it, unless it touches only the one after."""
    result: list[Token] = []
    stars_next = False
    for index, token in enumerate(tokens):
        if token.kind is not Kind.STAR:
            result.append(replace(token, is_starred=True) if stars_next else token)
            stars_next = False
            continue
        touches_last = bool(result) and result[-1].end == token.start
        touches_next = index + 1 < len(tokens) and tokens[index + 1].start == token.end
        if not result or (touches_next and not touches_last):
            stars_next = True
        else:
            result[-1] = replace(result[-1], is_starred=True)
    return result


def _with_suits_attached(tokens: list[Token]) -> list[Token]:
    """Give each suit to the cards that it describes. One that describes none is strange."""
    result: list[Token] = []
    for token in tokens:
        if token.kind is not Kind.SUIT:
            result.append(token)
            continue
        suit = _suit_of(token)
        owner_indexes = _owners_of_suit(result, token)
        for index in owner_indexes:
            result[index] = _with_suit(result[index], suit)
        if owner_indexes:
            last = owner_indexes[-1]
            result[last:] = [replace(result[last], end=token.end)]
        else:
            result.append(replace(token, kind=Kind.STRANGE))
    return result


def _with_suits_shared_out(tokens: list[Token]) -> list[Token]:
    """Give each card of a plural its suit, in a phrase such as "two kings (clubs and hearts)"."""
    result = list(tokens)
    for index in reversed(range(len(tokens))):
        plural = tokens[index]
        if not plural.is_plural:
            continue
        listed = list(takewhile(lambda token: token.kind in _AMONG_SUITS, result[index + 1 :]))
        while listed and listed[-1].kind not in (Kind.SUIT, Kind.CLOSE):
            listed.pop()
        suits = [_suit_of(token) for token in listed if token.kind is Kind.SUIT]
        if len(suits) == len(plural.cards):
            cards = tuple(Card(plural.cards[0] + suit) for suit in suits)
            result[index : index + 1 + len(listed)] = [replace(plural, cards=cards)]
    return result


def _suit_of(token: Token) -> str:
    """Return the letter of the suit that a word, a letter or a symbol names."""
    return vocabulary.SUIT_WORDS.get(token.text.lower(), token.text.upper())


def _with_suit(token: Token, suit: str) -> Token:
    """Return a token whose last card has this suit, and which can no longer be a number."""
    *others, last = token.cards
    return replace(token, cards=(*others, Card(last + suit)), number=None)


def _owners_of_suit(earlier: list[Token], suit: Token) -> list[int]:
    """Return the indexes of the earlier tokens that take this suit.

    There are several in "the 7 and 8 of spades", and in "2 4 6 Q, all hearts".
    """
    end = len(earlier)
    is_for_all = any(token.kind is Kind.LEVEL for token in earlier[-2:]) and not earlier[-1].cards
    # Step back over the "all" and any comma, to the end of the list of cards.
    while is_for_all and end and not earlier[end - 1].cards and end > len(earlier) - 3:
        end -= 1
    bare_ranks = _bare_ranks_ending_at(earlier, end)
    if is_for_all or len(bare_ranks) < 2:
        return bare_ranks
    if suit.word_before != "of" or not suit.text.isalpha():
        return bare_ranks[-1:]
    return _sharers_of_suit(earlier, bare_ranks, suit)


def _bare_ranks_ending_at(tokens: list[Token], end: int) -> list[int]:
    """Return the indexes of the cards without suits in the list that ends just before `end`."""
    indexes: list[int] = []
    for index in reversed(range(end)):
        token = tokens[index]
        if token.cards and not token.cards[-1].suit and not token.is_plural:
            indexes.insert(0, index)
        elif token.kind not in LIST_MARKS or not indexes:
            break
    return indexes


def _sharers_of_suit(tokens: list[Token], bare_ranks: list[int], suit: Token) -> list[int]:
    """Return which ranks of a list such as "7, 8 and 9 of spades" the suit is meant for."""
    # An article begins a new card, as in "a 7 and the 8 of spades".
    while any(tokens[index].word_before in vocabulary.ARTICLES for index in bare_ranks[1:]):
        bare_ranks = bare_ranks[1:]
    ranks = [tokens[index].cards[-1].rank for index in bare_ranks]
    others_have_suits = any(card.suit for token in tokens for card in token.cards)
    # A jack's suit is often given alone, for the sake of nobs.
    if len(set(ranks)) < len(ranks) or (ranks[-1] == JACK and not others_have_suits):
        return bare_ranks[-1:]
    if len(ranks) >= HAND_SIZE and not others_have_suits:
        raise Unreadable(
            f"Those cards could all be {suit.text}, or only the last. "
            f'Write "all {suit.text}", or give each card its suit.'
        )
    return bare_ranks


def _as_card_or_number(token: Token, after: Token) -> Token:
    """Settle a value such as 8, if it is "an 8" or "8 points"."""
    if token.number is None or not token.cards:
        return token
    # A word that is more than a space away says nothing of this value.
    if after.start > token.end + 1:
        after = _EDGE
    if after.kind in _AFTER_A_NUMBER:
        # In "he put a 7 down", the last word says nothing of the score.
        is_put_down = after.kind is not Kind.POINTS and token.word_before in vocabulary.ARTICLES
        if not is_put_down:
            return replace(token, cards=())
    if token.word_before == "by":
        return replace(token, cards=())
    if token.word_before in ("a", "an", "the") and token.could_be_card:
        return replace(token, number=None)
    return token
