"""One spelling for words that have two, mostly British and American.

The rules name their stems wherever a looser one would merge words: four and for, prise and prize.
"""

import re
from functools import cache

# What to write, then where: each pattern captures the letters that give way to it.
_RULES = {
    "or": """(?:arb|ard|arm|behavi|cand|clam|clang|col|demean|enam|endeav|fav|ferv|flav|glam|harb
        |hon|hum|lab|neighb|^od|malod|parl|ranc|rig|rum|savi|sav|splend|succ|tum|val|vap|vig)
        (our)""",
    "e": """(?:^an|^arch|encyclop|^f|gyn|h(?=aem)|^medi|orthop|^p(?=aed)|leuk|^c(?=aesium|aesar[ei])
        |pal|prim|^(?=aeon|aesth|aetio)|isch|glyc|septic|tox)(ae)(?=[cdmost]|val)
        |(?:^(?=oes|oed)|^f(?=oet)|diarrh|gonorrh|^am(?=oeb)|man(?=oeu)|^hom(?=oeo)|apn)(oe)""",
    "er": """(?:calib|cent|fib|goit|lit|louv|lust|maneuv|meag|met|mit|nit|och|reconnoit|sab|saltpet
        |scept|sepulch|somb|spect|theat|tit)(re)(?=s?$|'s$|piece|fold|line|glass|board|goer)
        |(?:cent|fib|louv|maneuv|mit|reconnoit|scept)(r)(?=ed$|ings?$|abl|abil)""",
    "c": "practi(s)(?=e|ing)",
    "z": r"""(?:\w\w[^\Waeouw](?<!pr)i|[alot]ly|ghettoi)(s)
        (?=(?:e[sdr]?|ers|ing|ingly|ations?|ational|ationally|abl[ey]|ement)(?:'s)?$)""",
    "s": "(?:defen|offen|preten|licen)(c)(?=e|ing)",
    "l": r"""(?:[aeiou]\w*e|caro|counci|dia|equa|imperi|initia|marsha|peda|penci|riva|signa|spira
        |stenci|tota|tria)(ll)(?=ed|ing|ers?|ors?|ous|ist)
        |(?:^app?a|disti|enro|enthra|fulfi|inst[ai]|ski(?=llful)|wi(?=llful))(ll)(?=s?$|ment|ful)
        |(?:tranqui|woo)(ll)""",
    "og": "(?:anal|catal|dial|epil|monol|prol|travel|homol)(ogue)(?=s?$)",
    "": """(?:judg|acknowledg|abridg|lodg)(e)(?=ment)|gram(me)(?=s?$)|^catalog(u)(?=ed|ing)
        |^(?:ag|bing|glu|lik|liv|lov|mov|queu|rat|sal|siz|us)(e)(?=ing$|abl)
        |(?:focus|bias|benefit|target|worship)([stp])(?=e[drs]|ing)|^(?:re|s)?mo(u)(?=l[dt])""",
}
_WORDS = """
    aeroplane=airplane aluminium=aluminum annexe=annex artefact=artifact axe=ax
    carburettor=carburetor cheque=check chequebook=checkbook chequered=checkered chequing=checking
    chilli=chili connexion=connection cosy=cozy cypher=cipher despatch=dispatch disc=disk
    doughnut=donut draught=draft draughty=drafty enquire=inquire enquiry=inquiry
    enquiries=inquiries enquiring=inquiring furore=furor gaol=jail grey=gray greyish=grayish
    jewellery=jewelry kerb=curb liquorice=licorice mollusc=mollusk moustache=mustache
    omelette=omelet plough=plow pyjama=pajama sceptic=skeptic
    sceptical=skeptical scepticism=skepticism storey=story storeys=stories sulphate=sulfate
    sulphide=sulfide sulphur=sulfur sulphuric=sulfuric tonne=ton syphon=siphon
    tyre=tire whisky=whiskey yoghurt=yogurt
    adaptor=adapter adviser=advisor barbeque=barbecue blonde=blond buss=bus
    collectable=collectible convertor=converter imposter=impostor protestor=protester
    café=cafe cliché=cliche décor=decor début=debut façade=facade fiancé=fiance naïve=naive
    rôle=role déjà=deja jalapeño=jalapeno
    ok=okay ahh=ah aah=ah ohh=oh uhh=uh uhm=um umm=um hm=hmm hmmm=hmm mmm=mm mhm=mmhmm
    yea=yeah woah=whoa thru=through tho=though til=till alright=allright
"""
_RESPELLED = dict(pair.split("=") for pair in _WORDS.split())
_ENDINGS = ("s", "d", "ed", "es", "ing", "ly", "'s")
# Most words can skip the rules.
_AFFECTED = re.compile(
    r"our|re[ds]?\b|[tb]re|[tvb]ring|[iy]s[eia]|enc[ei]|ll|[ao]e|vr|ogu|geme|e(?:ing|abl)|mme"
    r"|(?:ss|tt|pp)[ei]|moul"
)


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(rule, re.VERBOSE), to) for to, rule in _RULES.items()]


def one_spelling(word: str) -> str:
    if word in _RESPELLED:
        return _RESPELLED[word]
    if word.endswith(_ENDINGS):
        for ending in _ENDINGS:
            if len(stem := word.removesuffix(ending)) > 3 and stem in _RESPELLED:
                return _RESPELLED[stem] + ending
    if _AFFECTED.search(word):
        for pattern, replacement in _patterns():
            if found := pattern.search(word):
                start, end = found.span(found.lastindex or 0)
                word = word[:start] + replacement + word[end:]
    return word
