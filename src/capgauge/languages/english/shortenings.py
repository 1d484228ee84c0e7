"""Contractions and abbreviations, with what they are short for."""

from capgauge.languages.wordings import Wording, one_of, table

ANYWHERE = table(
    """can't cant = cannot|can't; won't = will not|wont; shan't = shall not; let's = let us
    ain't = aint; y'all = you all|yall; ma'am = maam; o'clock = oclock; c'mon = come on
    gonna = going to; wanna = want to|want a; gotta = got to|got a; kinda = kind of
    sorta = sort of; outta = out of; lemme = let me; gimme = give me; dunno = don't know|do not know
    coulda = could have|could've; shoulda = should have|should've; woulda = would have|would've
    cuz coz = because|cause; til = until
    mr = mister; mrs = missus|misses|missis; ms = miss|miz; dr = doctor|drive; prof = professor
    st = street|saint; jr = junior; sr = senior; rev = reverend; gov = governor; sen = senator
    capt = captain; lt = lieutenant; sgt = sergeant; col = colonel; hon = honorable
    pres = president; mt = mount; ft = fort|featuring; ave = avenue; blvd = boulevard; rd = road
    ln = lane; hwy = highway; pkwy = parkway; apt = apartment; ste = suite; bldg = building
    inc = incorporated; corp = corporation; ltd = limited; co = company; bros = brothers
    dept = department; govt = government; univ = university; assn = association
    intl = international; vs = versus|v; etc = et cetera; eg = for example; ie = that is
    approx = approximately; misc = miscellaneous; vol = volume; tel = telephone; ext = extension
    avg = average; www = w w w|double u double u double u|triple w; xmas = christmas"""
)
BESIDE_A_NUMBER = table(
    """jan = january; feb = february; mar = march; apr = april; jun = june; jul = july
    aug = august; sep sept = september|sep; oct = october; nov = november; dec = december
    no = number; nos = numbers; p pg = page; pp = pages; ch = chapter; fig = figure; v = version"""
)
WEEKDAYS = table(
    """mon = monday; tue tues = tuesday; wed = wednesday; thu thur thurs = thursday; fri = friday
    sat = saturday; sun = sunday"""
)

_ENDINGS = {"re": "are", "ve": "have", "ll": "will|shall", "d": "would|had|did", "m": "am"}
_IS = one_of("is|has|does")
# After any other word 's may be a possessive, unless what follows rules that out.
_NEVER_POSSESSIVE = frozenset(
    """it he she that there here what who where when why how this everything something nothing
    anything""".split()
)
_NEVER_POSSESSED = frozenset(
    """a an the not been got gonna also just still always never already really my your his her our
    their here there""".split()
)
# Without its apostrophe a contraction can be another word.
_OTHER_WORDS = frozenset(
    {"its", "were", "well", "wed", "hell", "shell", "shed", "ill", "id", "whore", "whys", "hows"}
)
_CLITICS = {"is": "'s", "has": "'s", "are": "'re", "have": "'ve", "had": "'d", "would": "'d"}


def contraction(word: str, following: str = "") -> Wording | None:
    """The full forms of a word with an apostrophe, where it is a contraction."""
    host, _, ending = word.rpartition("'")
    if word.endswith("n't"):
        host, full = word[:-3], Wording("not")
    elif ending in _ENDINGS:
        full = one_of(_ENDINGS[ending])
    elif ending == "s" and host in _NEVER_POSSESSIVE:
        full = _IS
    elif ending == "s" and following in _NEVER_POSSESSED:
        return Wording((host, _IS))
    else:
        return None
    bare = word.replace("'", "")
    first = Wording(host, ANYWHERE.get(host) or contraction(host) or host)  # shouldn't've
    return Wording((first, full), *([] if bare in _OTHER_WORDS else [bare]))


def contracted_the_other_way(subject: str, negative: str) -> Wording | None:
    """What "it isn't" also is: "it's not"."""
    clitic = "'ll" if negative == "won't" else _CLITICS.get(negative.removesuffix("n't"))
    return Wording((subject, clitic, "not")) if clitic else None
