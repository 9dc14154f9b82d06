"""Words that change no fact of a deal, such as "the", "luckily" and "Tuesday".

A word belongs here only if a sentence about cards says the same without it. So none may deny,
suppose or compare, and none may be a common first name.
"""

_GRAMMAR = """
    a an the this that these those it its itself there theres here heres thats whats what whose whom
    how why where is are was were be been being am do does did done doing of off out over by from as
    about around round across along away back through between during within via per we weve both
    either neither nobody none some other others another own same such rest remaining remainder left
    leaving leaves leave just only even also too well still yet already again anyway anyhow now once
    twice ever very quite pretty really rather fairly much many more most less least few little bit
    lot lots enough all else instead therefore thus meanwhile otherwise like can could will ill must
    went goes going gone came come comes coming turn one ones something anything everything thing
    things way ways kind sort course fact first second third fourth fifth sixth later earlier early
    late soon right straight together let lets letting himself herself
"""
_CHATTER = """
    ok okay oh ah ha haha lol ugh argh oof ouch wow yay phew hmm um er hey hi hello cheers bingo
    boom yikes alas thanks thank please sorry yes yeah yep well alright btw fyi imo tbh basically
    honestly obviously naturally luckily unluckily fortunately unfortunately sadly happily
    thankfully annoyingly finally eventually immediately promptly quickly actually apparently
    probably maybe perhaps think thought thoughts guess believe remember recall reckon figured knew
    know see saw seen look looks looked looking found find said say says saying told tell telling
    call called calls ask asked mention mentioned decided decide chose choose chosen opted picked
    pick meant means mean felt feel seemed seems happened happens wrote write written note notes
    noted recap summary report details info setup situation story question follows order sequence
    series forced obliged able free safe safely safest easy obvious natural usual typical standard
    normal damn bloody darn blasted flipping wretched
"""
_PRAISE_AND_BLAME = """
    good better best great nice nicely lovely beautiful perfect fine decent solid tidy handy useful
    helpful help helped helps sweet cracking brilliant excellent fantastic wonderful glorious big
    bigger huge massive whopping monster fat juicy healthy respectable strong bad worse worst poor
    awful terrible horrible dreadful rubbish lousy rotten useless measly miserable meagre meager
    paltry pathetic sad sorry weak small tiny mere modest lowly lonely lone single low lower lowest
    high higher highest lucky unlucky luck happy pleased glad annoying easy decision cheeky sneaky
    silly stupid dumb tough tricky hard close tight interesting funny odd fun friendly quick quiet
    boring dull ordinary plain simple grand whole full exactly exact neat clean cool classic old
    extra double dbl fresh new original initial current actual real proper further comfortably
    slightly narrowly
"""
_THE_TABLE = """
    card cards deck pack pile table top bottom face suit suits suited offsuit rank ranks cribbage
    player players side sides partner running street track shuffle shuffled phase stage action move
    moves value values breakdown comment comments skunk skunked line home games match matches rubber
    tournament league club pub bar legion hall kitchen lunch dinner tea coffee beer pint house place
    regular weekly sitting sat sit seat landed land moved moving stayed stay stays remained remains
    squeezed snuck sneaked fit fitted fits grabbed nabbed bagged completed completing extended
    extending continuing closing started starts began begin begins beginning opening finishing
    finishes paint
"""
_TIMES = """
    today tonight yesterday tomorrow morning afternoon evening night nights day days week weekend
    month year time times moment ago currently previously originally initially date am pm monday
    tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays
    saturdays sundays tonights todays yesterdays mon tue tues wed thu thur thurs fri sun january
    february march july september october november december
"""
WORDS = _GRAMMAR + _CHATTER + _PRAISE_AND_BLAME + _THE_TABLE + _TIMES

PHRASES = """
    turns out, last night, last nights, at last, of course, in fact, in the end, in order,
    in turn, as well, after all, after that, after which, at that point, at this point,
    at the time, at which point, up next, come up, set up, sets up, lined up, broke up,
    break up, went down, sat down, wrote down, down to, here goes, here we go, there you go,
    no help, not much help, no use, no good, no luck, not bad, not great, not much, didnt help,
    no choice, no choice but, no option but, nothing special, nothing much, nothing but,
    nothing else, could only, can only, had to, has to, have to, to go, so far, so on,
    and so on, all i had, all he had, all she had, all that, all right, the other two,
    the other four, go ahead, go on, go figure, blow me, dear me, silly me, lucky me, trust me,
    those two, these two, these four, these six, both of them, one of them,
    two of us, neither of us, both of us, either of us, two player, 2 player, two players,
    2 players, two handed, three handed, 3 handed, three player, 3 player, four handed,
    4 handed, head to head, in the stinkhole, all told, before the cut, before the starter,
    before the turn, in hindsight, on the other hand, you know, thank you, mind you, for you,
    for sure, for once, for good measure, for what its worth, as follows, as usual,
    out of cards, no cards left, no cards, no more cards, forget the suit, forget the suits,
    forgot the suit, forgot the suits, no suits, no flush, no nobs, no heels, no pair, no run,
    no runs, no fifteens, first count, first round, second round, third round, counted first,
    counts first, count first, counting first, first take, first to count, first street,
    second street, third street, fourth street, this hand, that hand, this deal, that deal,
    one hand, one deal"""
