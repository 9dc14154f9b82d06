"""The words that carry meaning in a written game. Those that carry none are in `filler`.

A phrase is spelled in lower case, with no apostrophe and with a space for any hyphen. The longest
phrase wins, so "turned out" is filler although "turned" names the starter.
"""

from enum import Enum, auto

from cribbage.notation.reader import filler
from cribbage.notation.reading import RANK_NAMES, SUIT_NAMES
from cribbage.rules.cards import RANKS


class Kind(Enum):
    """What a token is. The tables below have the words and marks of each kind."""

    VALUE = auto()
    """A card or a number. Some, such as 7, could be either."""
    UNKNOWN_CARD = auto()
    SUIT = auto()
    FILLER = auto()
    STRANGE = auto()
    """A word that is in no table, and is nobody's name."""

    # People.
    NAME = auto()
    WRITER = auto()
    OPPONENT = auto()
    YOU = auto()
    WHO = auto()
    DEALER = auto()
    PONE = auto()
    DEALS = auto()
    """A whole phrase that says who deals, such as "Dave's crib". `dealers` makes these."""
    IS_PONE = auto()

    # The parts of a deal.
    NEW_DEAL = auto()
    DEAL = auto()
    HAND = auto()
    HAVE = auto()
    KEEP = auto()
    THROW = auto()
    GIVE = auto()
    PUT = auto()
    """A verb such as "laid", which may mean a discard or a play."""
    CRIB = auto()
    CUT = auto()
    HEELS = auto()
    SHOW = auto()
    CLAIM = auto()
    MUGGINS = auto()
    UNCOUNTED = auto()
    FORGOT = auto()

    # The play.
    PLAY = auto()
    PLAYED = auto()
    LED = auto()
    PAIRED = auto()
    GO = auto()
    SAID_GO = auto()
    LAST_CARD = auto()
    RESTART = auto()
    COUNT = auto()

    # Points and scores.
    SCORED = auto()
    PEGGED = auto()
    POINTS = auto()
    COMBINATION = auto()
    TOTAL = auto()
    NOTHING = auto()
    SCORE = auto()
    BEFORE = auto()
    MIDWAY = auto()
    AFTER = auto()
    AHEAD = auto()
    BEHIND = auto()
    LEVEL = auto()
    NEED = auto()
    GAME = auto()

    # What did not happen.
    SUPPOSING = auto()
    """It governs the rest of its sentence, as in "if I had kept the 9 and thrown the 4"."""
    DENYING = auto()
    """It governs only the rest of its clause, as in "hoping for a 5"."""

    # Small words and marks.
    FOR = auto()
    TO = auto()
    ON = auto()
    WITH = auto()
    VERSUS = auto()
    AND = auto()
    PLUS = auto()
    THEN = auto()
    BECAUSE = auto()
    BUT = auto()
    COMMA = auto()
    DASH = auto()
    BAR = auto()
    COLON = auto()
    OPEN = auto()
    CLOSE = auto()
    STOP = auto()
    STAR = auto()


PEOPLE = (Kind.NAME, Kind.WRITER, Kind.OPPONENT, Kind.DEALER, Kind.PONE)
LIST_MARKS = (Kind.COMMA, Kind.AND, Kind.PLUS, Kind.DASH)
"""These may stand between the cards of one list."""
POSSESSIVES = ("my", "mine", "our", "ours", "his", "her", "hers", "their", "theirs", "your")
ARTICLES = ("a", "an", "the", "another")

_RELATIONS = (
    "opponent", "wife", "husband", "friend", "mate", "buddy", "neighbour", "neighbor", "brother",
    "sister", "son", "daughter", "father", "mother", "dad", "mum", "mom", "grandad", "grandpa",
    "grandma", "gran", "nan", "uncle", "aunt", "cousin", "father in law", "brother in law",
)  # fmt: skip
_ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "next", "following", "new", "opening", "last", "final", "another",
)  # fmt: skip

_PHRASES = {
    Kind.WRITER: "i, me, my, mine, myself, im, ive, id, us, our, ours, yours truly, self",
    Kind.OPPONENT: """he, she, him, her, his, hers, hes, shes, hed, shed, theyd, they, them, their,
        theirs, theyre, theyve, opp, opps, oppo, opponent, opponents, other guy, other player,"""
    + ", ".join(f"my {relation}, my {relation}s" for relation in _RELATIONS),
    Kind.YOU: "you, your, yours, youre",
    Kind.WHO: "who, whos",
    Kind.DEALER: "dealer, dealers, dlr",
    Kind.PONE: "pone, pones, non dealer, nondealer, non dealers, not dealer, not dealing",
    Kind.UNKNOWN_CARD: "ten card, 10 card, face card, picture card, court card",
    Kind.NEW_DEAL: ",".join(f"{ordinal} deal, {ordinal} hand" for ordinal in _ORDINALS)
    + ", next one, next up",
    Kind.DEAL: "deal, deals, dealt, dealing, dealt by, dealt first, deals first",
    Kind.HAND: "hand, hands",
    Kind.HAVE: """had, has, have, having, got, get, gets, held, hold, holds, holding, picked up,
        pick up, picks up, drew, draw, received, was dealt, were dealt, am dealt, is dealt,
        got dealt, get dealt, gets dealt, been dealt, cards dealt, dealt cards, dealt hand,
        hand dealt, as dealt, looking at, staring at, showed, shows, showing, revealed, reveals,
        contained, turned out""",
    Kind.KEEP: """kept, keep, keeps, keeping, keepers, held onto, held on to, hung onto,
        hung on to, hang onto, hang on to, retained, saved, left with, stuck with, after discard,
        after the discard, after discards, after discarding, after the throw""",
    Kind.THROW: """threw, throw, throws, thrown, throwing, discard, discards, discarded,
        discarding, disc, toss, tossed, tosses, tossing, chuck, chucked, chucks, chucking, dump,
        dumped, dumps, dumping, ditch, ditched, ditching, pitch, pitched, pitches, bin, bins,
        binned, sling, slung, lobbed, bunged, buried, sacrificed, unloaded, laid away, lay away,
        lays away, layaway, put away, got rid of, get rid of, let go of, parted with, cribbed,
        boxed, donated, contributed, contribution, crib discard, crib discards, crib throw,
        crib toss""",
    Kind.GIVE: """gave, gave up, give, gives, giving, given, handed, fed, sent, send, sends,
        gifted, passed him, passed her, passed them, passed over, let him have, let her have""",
    Kind.PUT: """put, puts, putting, laid, lay, lays, laying, dropped, drop, drops, placed, places,
        popped, stuck, slipped, added, adds, add, put down, puts down, laid down, lays down,
        lay down, put up""",
    Kind.CRIB: "crib, cribs, box, kitty, crib cards, box cards",
    Kind.CUT: """cut, cuts, cutting, starter, turned, turns, turned up, turn up, turns up, turnup,
        turned over, turns over, flip, flipped, flips, flipped up, up card, upcard, start card,
        turn card, turn was, turn is, top card, up came, up comes, up popped, came up, comes up,
        popped up, showed up, on top, on the turn, got cut, gets cut, up pops, up turns,
        on the pack, on the deck""",
    Kind.HEELS: "heels, his heels, her heels, nibs, his nibs, her nibs",
    Kind.SHOW: """show, counting, counts, scoring, count up, counting up, showdown, tally,
        hand scores, hand counts, hand count, hand points, hand totals, hand values""",
    Kind.CLAIM: "claim, claims",
    Kind.MUGGINS: "muggins, mugginsed",
    Kind.UNCOUNTED: "not counted",
    Kind.FORGOT: """forgot, forget, forgotten, unknown, unseen, dunno, no idea, not sure,
        not known, dont know, dont remember, dont recall, cant remember, cant recall, do not know,
        do not remember, cannot remember, didnt see, never saw, didnt note, didnt write,
        didnt catch, not recorded, not noted, not seen, not shown""",
    Kind.PLAY: """first run, second run, 1st count, 1st run, 2nd run, pegging, the play,
        plays were, play went, cards played, order of play, play order""",
    Kind.PLAYED: """play, plays, played, playing, replied, replies, reply, answered, answers,
        answer, responded, responds, countered, counters, followed, follows, follow,
        came back with, comes back with, come back with, came up with, comes up with, threw down,
        put on, puts on, slapped down, finished with, finishes with, finish with, ended with,
        closed with, finished off with, continued, went with, tried""",
    Kind.LED: """led, lead, leads, leading with, opened, opens, open, led off, leads off, lead off,
        kicked off, started off with, started us off, began with, begins with, starts with,
        started with, start with, came out with""",
    Kind.PAIRED: "paired, pairs it, pair it, matched, matches it, tripled, trebled",
    Kind.GO: "go, gos",
    Kind.SAID_GO: """said go, say go, says go, saying go, called go, calls go, call go, couldnt go,
        couldnt play, couldnt follow, cant go, cant play, cant follow, cannot go, cannot play,
        could not go, could not play, couldnt, cant, could go, could play, can go, can play,
        unable to play, unable to go, pass, passed, passes, knocked, knocks, was stuck, were stuck,
        am stuck, is stuck, im stuck, no go, no play""",
    Kind.LAST_CARD: "last, last card",
    Kind.RESTART: """new count, fresh count, next count, 2nd count, 3rd count, second count,
        third count, count reset, count resets, count restarts, count restarted, reset, resets,
        restart, restarts, restarted, start again, starts again, started again, starting again,
        start over, starts over, started over, back to zero, back to 0, reset to 0, resets to 0,
        reset to zero, resets to zero, from zero, new round, next round, new series,
        new sequence""",
    Kind.COUNT: """count, running count, running total, make, makes, made, making, bringing,
        brings, bring, brought, hit, hits, hitting, reach, reached, reaches, reaching""",
    Kind.SCORED: """scored, counted, claimed, worth, took, take, takes, taking, earned, netted,
        collected, managed, good for, came to, comes to, yielded, produced, racked up""",
    Kind.PEGGED: "peg, pegs, pegged, pegging points, pegging total, pegging totals",
    Kind.POINTS: "point, points, pt, pts, hole, holes",
    Kind.COMBINATION: """pair, pairs, pairing, run, runs, flush, nobs, nob, knobs, knob, his nobs,
        his nob, her nobs, his knobs, his knob, right jack, fifteens, 15s, trips, triple, prial,
        pair royal, three of a kind, 3 of a kind, four of a kind, 4 of a kind, straight,"""
    + ", ".join(
        f"{length} card {name}"
        for length in ("3", "4", "5", "6", "7", "three", "four", "five", "six", "seven")
        for name in ("run", "flush")
    ),
    Kind.TOTAL: "total, totals, totalling, totaling, in all, altogether, equals",
    Kind.NOTHING: """nothing, zero, nil, zip, zilch, nada, nowt, nought, love, bust, no points,
        no score, goose egg, wasnt on the board, not on the board, yet to score, hadnt scored,
        had not scored, had not yet scored""",
    Kind.SCORE: "score, scores, board, standing, standings, stood, position, scoreline",
    Kind.BEFORE: """before, beforehand, start, starting, going in, going into, coming in,
        coming into, before the deal, before the hand, before this hand, before this deal""",
    Kind.MIDWAY: """after pegging, after the pegging, after play, after the play, after the cut,
        before the show, before counting, before the count, going into the show, end of play,
        end of pegging, end of the play, end of the pegging""",
    Kind.AFTER: """after, afterwards, afterward, final, end, ends, ended, ending, ended up,
        finished, finish, result, new score, new scores, after the deal, after the hand,
        after this hand, after this deal, after that hand, after the show, after counting,
        end of deal, end of hand, end of the deal, end of the hand, pegged out, pegs out, peg out,
        went out, counted out, out on""",
    Kind.AHEAD: """ahead, up, leading, winning, won, wins, win, beat, beating, in front,
        in the lead, favour, favor""",
    Kind.BEHIND: """behind, down, adrift, trailing, trailed, trail, trails, losing, lost, lose,
        loses""",
    Kind.LEVEL: "tied, level, each, apiece, all, both, all square",
    Kind.NEED: "need, needs, needed, needing, wanted, wanting, wants",
    Kind.GAME: "game",
    Kind.SUPPOSING: """if, should, shouldve, shouldnt, would, wouldve, wouldnt, could have,
        couldve, could of, might, wish, id have, hed have, shed have, whether, wonder, wondering,
        unless, had i, suppose, considered, considering, thought about, thought of, thinking about,
        thinking of, tempted, toyed, debated, torn, nearly, almost, usually, normally, reckons,
        alternative, other option, cut for deal, cut for the deal, cut for crib, cut for the crib,
        cut for first crib, last week, last time, last game, previous""",
    Kind.DENYING: """not, no, never, didnt, dont, doesnt, wasnt, werent, isnt, hadnt, without,
        hoping, hoped, hope, praying, expecting, expected, fearing, afraid, in case, instead of,
        rather than, avoid, avoiding, or, except, missed, missing, overlooked, short, under, below,
        above, than, past, guessed, guessing, suspected, assumed, assuming, worried, thought he,
        thought she, thought they, figured he, figured she, figured they, figuring, thinking,
        looking for, fishing for, trying, wanted to, wanting to, planning, to set up, setting up,
        to tempt, to bait, to trap, so that, any, chance, risk, risking, saving""",
    Kind.FOR: "for",
    Kind.TO: "to, into, in, up to",
    Kind.ON: "on, at, onto, on top of",
    Kind.WITH: "with, using",
    Kind.VERSUS: "v, vs, versus, against",
    Kind.AND: "and",
    Kind.PLUS: "plus",
    Kind.THEN: "then, next, followed by, while, whereas, when, which, until",
    Kind.BECAUSE: "because, cos, since, knowing",
    Kind.BUT: "but, so, though, although, however",
    Kind.FILLER: filler.PHRASES,
}

MEANINGS: dict[str, Kind] = dict.fromkeys(filler.WORDS.split(), Kind.FILLER) | {
    " ".join(phrase.split()): kind
    for kind, phrases in _PHRASES.items()
    for phrase in phrases.split(",")
}
"""The kind of each known word or phrase, apart from cards and numbers."""
LONGEST_PHRASE = max(len(phrase.split()) for phrase in MEANINGS)

MARKS = {
    **dict.fromkeys(",", Kind.COMMA),
    **dict.fromkeys("-/\\>\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2192\u21d2", Kind.DASH),
    **dict.fromkeys("([{", Kind.OPEN),
    **dict.fromkeys(")]}", Kind.CLOSE),
    **dict.fromkeys(".!?;", Kind.STOP),
    "|": Kind.BAR,
    ":": Kind.COLON,
    "&": Kind.AND,
    "+": Kind.PLUS,
    "=": Kind.TOTAL,
    "*": Kind.STAR,
}
"""Any other mark is decoration."""

RANK_WORDS = {**dict(zip(RANK_NAMES, RANKS, strict=True)), "deuce": "2", "trey": "3", "knave": "J"}
SUIT_WORDS = {
    **{name: suit for suit, name in SUIT_NAMES.items()},
    **{name.removesuffix("s"): suit for suit, name in SUIT_NAMES.items()},
    **dict(zip("♠♥♦♣♤♡♢♧❤", "SHDCSHDCH", strict=True)),
}
_UP_TO_NINETEEN = """one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {
    **{word: number for number, word in enumerate(_UP_TO_NINETEEN.split(), 1)},
    **{word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)},
    **{
        f"{tens_word} {unit_word}": 10 * tens + unit
        for tens, tens_word in enumerate(_TENS.split(), 2)
        for unit, unit_word in enumerate(_UP_TO_NINETEEN.split()[:9], 1)
    },
    "dozen": 12,
    "two dozen": 24,
}
HOW_MANY = {
    "two": 2, "2": 2, "both": 2, "pair": 2, "couple": 2, "three": 3, "3": 3, "trip": 3, "trips": 3,
    "triple": 3, "four": 4, "4": 4, "quad": 4, "quads": 4,
}  # fmt: skip
"""These may stand before a plural, as in "a pair of eights"."""
