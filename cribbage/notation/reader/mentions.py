"""Finds the words of a text that behave as players do: they have a score, hold cards or play them.

Each use of such a word is a mention. "I" and "he" are mentions too, of `ME` and `OPPONENT`.

A word acts where it is used as a player is, as in "Dave kept" or "against Dave". A token is one
card, number, key word or mark, and a `STRANGE` one is an unknown word, as every name is at this
stage. `earlier` and `following` are the tokens on either side of a word in its line.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from cribbage.notation.reader import tokenizing
from cribbage.notation.reader.tokens import Token
from cribbage.notation.reader.vocabulary import Kind
from cribbage.notation.reading import APOSTROPHE
from cribbage.notation.written_game import Excerpt

ME = "Me"
OPPONENT = "Opponent"
TITLE = re.compile("(?:subject|thread|title|topic|re):", re.IGNORECASE)
"""A line that starts so is the title of a letter or a post, whatever cards it names."""
_ACTS = (
    Kind.DEAL, Kind.DEALER, Kind.PONE, Kind.HAND, Kind.HAVE, Kind.KEEP, Kind.THROW, Kind.CRIB,
    Kind.PUT, Kind.GIVE, Kind.PLAYED, Kind.LED, Kind.CUT, Kind.PEGGED, Kind.SCORED, Kind.SAID_GO,
)  # fmt: skip
"""A word that one of these follows is behaving as a player."""
_INTRODUCES = (
    Kind.VERSUS, Kind.WITH, Kind.TO, Kind.DEALER, Kind.DEAL, Kind.PLAYED, Kind.OPPONENT, Kind.AHEAD,
    Kind.BEHIND,
)  # fmt: skip
"""So is a word with a capital that follows one of these."""
_BEFORE_A_SCORE = (
    Kind.COLON, Kind.OPEN, Kind.CLOSE, Kind.ON, Kind.DASH, Kind.TOTAL, Kind.DEALER, Kind.PONE,
    Kind.HAVE, Kind.AHEAD, Kind.BEHIND, Kind.NEED, Kind.STAR, Kind.SCORE, Kind.CRIB, Kind.WITH,
    Kind.TO, Kind.DEAL,
)  # fmt: skip
_MARKS = (Kind.COLON, Kind.OPEN, Kind.DASH, Kind.BAR, Kind.TOTAL, Kind.STAR, Kind.TO)
"""These may stand between a player and what they do."""
_FEWEST_CARDS_IN_A_LIST = 3


class Mention(NamedTuple):
    """One place where a word that may be a name is used."""

    name: str
    """It is the same for every mention of one person."""
    as_written: str
    line: int
    has_score: bool
    """Whether it has a number beside it, before the text's first cards."""
    acts: bool


def find(lines: Sequence[Excerpt]) -> list[Mention]:
    """Return each use of a word that may be a name."""
    mentions = []
    surely_people = set()
    is_opening = True
    for number, line in lines:
        if TITLE.match(line):
            continue
        line = re.sub(r"(?<=[^\W\d] )\(me\)", "", line)  # "Ann (me)" is one player, not two.
        tokens = _with_names_joined(tokenizing.tokenize(line, {}), line)
        for index, token in enumerate(tokens):
            earlier = tokens[:index]
            following = tokens[index + 1 :]
            is_opening = is_opening and not _starts_a_list(tokens[index:])
            if name := _possible_name(token, earlier):
                has_score = is_opening and _has_score(name, earlier, following)
                acts = _acts(token, earlier, following)
                mentions.append(
                    Mention(name, as_written=name, line=number, has_score=has_score, acts=acts)
                )
                is_played_against = bool(earlier) and earlier[-1].kind is Kind.VERSUS
                has_apostrophe = name != token.text
                if is_played_against or (acts and has_apostrophe):
                    surely_people.add(name)
    # An unknown word in lower case is likelier to be a verb, unless it comes again, has a score,
    # or is used as in "june's crib" or "vs eric".
    mention_counts = Counter(mention.name.casefold() for mention in mentions)
    likely = [
        each
        for each in mentions
        if not each.name.islower()
        or mention_counts[each.name] > 1
        or each.has_score
        or each.name in surely_people
    ]
    return _under_one_name(likely)


def players_in(mentions: list[Mention]) -> list[str]:
    """Return who played: those who have the first scores and, to make two, those who do most."""
    act_counts = Counter(mention.name for mention in mentions if mention.acts)
    named_actors = [name for name, _ in act_counts.most_common() if name not in (ME, OPPONENT)]
    names = _with_scores(mentions, actors=set(act_counts))
    real_names = [name for name in names + named_actors if name not in (ME, OPPONENT)]
    if real_names:  # "He" is then a player who has a name as well.
        names = [real_names[0] if name == OPPONENT else name for name in names]
    names = list(dict.fromkeys(names))
    # The writer of "Ann led, and Dave played" may have been only watching.
    has_two_named = len(named_actors) > 1 and act_counts[named_actors[1]] > max(act_counts[ME], 1)
    candidates = named_actors if has_two_named else [ME, *named_actors, OPPONENT]
    for name in candidates:
        if len(names) < 2 and name not in names:
            names.insert(0 if name == ME else len(names), name)
    return names


def has_cards(line: str) -> bool:
    """Say whether a line holds cards, and not merely numbers that could be.

    It does if it has three possible cards in a row, or one with a suit, such as 5H.
    """
    in_a_row = 0
    for token in tokenizing.tokenize(line, {}):
        if token.could_be_card or token.kind is Kind.SUIT:
            in_a_row += max(len(token.cards), 1)
        elif token.kind not in (Kind.COMMA, Kind.AND):
            in_a_row = 0
        has_suit = any(card.suit for card in token.cards) and not token.text.isalpha()
        if in_a_row >= _FEWEST_CARDS_IN_A_LIST or has_suit:
            return True
    return False


def _with_scores(mentions: list[Mention], actors: set[str]) -> list[str]:
    """Return, in order, the names that have a score before the first cards.

    A word in a title may have a number too, so a name must also act or share a line with another.
    """
    scored = [mention for mention in mentions if mention.has_score]
    names = []
    for mention in scored:
        on_its_line = {each.name for each in scored if each.line == mention.line}
        if len(on_its_line) > 1 or mention.name in (ME, OPPONENT, *actors):
            names.append(mention.name)
    return names


def _under_one_name(mentions: list[Mention]) -> list[Mention]:
    """Give each person one name, so that "dave", "Daves", "D" and "Dave Smith" are all "Dave"."""
    # Where a name is written both ways, the one with a capital is kept.
    capitals_last = sorted(mentions, key=lambda mention: not mention.name.islower())
    spellings = {mention.name.casefold(): mention.name for mention in capitals_last}
    return [mention._replace(name=_usual_name(mention.name, spellings)) for mention in mentions]


def _usual_name(name: str, spellings: dict[str, str]) -> str:
    """Return the name to use for this one. `spellings` has every name, under its lower case.

    That is its first word, its last word or itself without a final s, if the text also uses that as
    a name.
    """
    folded = name.casefold()
    words = folded.split()
    shorter_forms = (words[0], words[-1], folded.removesuffix("s"), folded)
    key = next(form for form in shorter_forms if form in spellings)
    if len(key) == 1:  # An initial stands for any longer name that starts with it.
        key = max((other for other in sorted(spellings) if other.startswith(key)), key=len)
    return spellings[key]


def _with_names_joined(found: list[Token], line: str) -> list[Token]:
    """Make one strange token of a name such as "Mary Ann", and of "Jack" where it is no card."""
    result: list[Token] = []
    for token in found:
        is_jack = re.fullmatch(rf"Jack(?:{APOSTROPHE}s)?", token.text)
        if is_jack and token.word_before not in ("a", "the", "my", "his", "her"):
            token = replace(token, kind=Kind.STRANGE, cards=())
        last = result[-1] if result else Token(Kind.STOP)
        are_strange = token.kind is last.kind is Kind.STRANGE
        if are_strange and token.start == last.end + 1 and line[last.start : token.end].istitle():
            result[-1] = replace(last, text=line[last.start : token.end], end=token.end)
        else:
            result.append(token)
    return result


def _starts_a_list(tokens: list[Token]) -> bool:
    """Say whether these tokens start with a card, or with too many numbers to be scores."""
    listed = (token for token in tokens if token.kind not in (Kind.COMMA, Kind.AND))
    first_few = list(islice(listed, _FEWEST_CARDS_IN_A_LIST))
    is_long_enough = len(first_few) == _FEWEST_CARDS_IN_A_LIST
    return tokens[0].is_surely_card or (is_long_enough and all(t.could_be_card for t in first_few))


def _possible_name(token: Token, earlier: list[Token]) -> str | None:
    """Return the name that a token would give a player, if it could be one."""
    if token.kind is Kind.WRITER:
        return ME
    if token.kind is Kind.OPPONENT:
        return OPPONENT
    if token.kind is Kind.YOU:
        return "You"
    name = re.sub(rf"{APOSTROPHE}[sS]?$", "", token.text)
    if token.kind is not Kind.STRANGE or not name[:1].isalpha():
        return None
    # In "I stupidly threw", the strange word is no name.
    follows_a_subject = earlier and earlier[-1].is_person and not name[0].isupper()
    return None if follows_a_subject else name


def _has_score(name: str, earlier: list[Token], following: list[Token]) -> bool:
    """Say whether a name has a number beside it, as in "Dave was on 52" or "52 (Dave)"."""
    if earlier and earlier[-1].number is not None and not name.islower():
        return True
    if len(earlier) > 1 and earlier[-2].number is not None and earlier[-1].kind is Kind.OPEN:
        return [token.kind for token in following[:1]] == [Kind.CLOSE]
    for index, token in enumerate(following):
        if token.kind not in _BEFORE_A_SCORE:
            return token.number is not None and not _starts_a_list(following[index:])
    return False


def _acts(person: Token, earlier: list[Token], following: list[Token]) -> bool:
    """Say whether a word is used as a player is, by the tokens on either side of it."""
    after = next((token for token in following if token.kind not in _MARKS), Token(Kind.STOP))
    kinds_before = [Kind.STOP, *(token.kind for token in earlier)]
    # Look past a mark, as in "Dealer: Ann".
    if kinds_before[-1] in (Kind.COLON, Kind.OPEN, Kind.TOTAL):
        kinds_before.pop()
    if person.kind is Kind.YOU:  # It is usually the friend who is being written to.
        is_question = kinds_before[-1] is Kind.SUPPOSING
        return not is_question and after.kind in (Kind.DEAL, Kind.CRIB, Kind.LED, Kind.THROW)
    if after.kind in (*_ACTS, Kind.VERSUS) or after.could_be_card:
        return True
    is_bracketed_by_score = kinds_before[-1] is Kind.VALUE and after.kind is Kind.CLOSE
    if is_bracketed_by_score and person.text.istitle():  # As in "45-52 (Dave)".
        return True
    if kinds_before[-1] is Kind.VERSUS:
        return True
    is_introduced = kinds_before[-1] in _INTRODUCES and not person.text.islower()
    is_in_scores = after.is_value and any(token.is_person for token in earlier + following)
    return is_introduced or is_in_scores
