"""One spelling for words that have two, mostly British and American.

The rules name their stems wherever a looser one would merge words: four and for, prise and prize.
"""

import re

_RULES = {
    "or": """(?:arb|ard|arm|behavi|cand|clam|col|demean|enam|endeav|fav|ferv|flav|glam|harb|hon|hum
        |lab|neighb|^od|malod|parl|ranc|rig|rum|savi|sav|splend|succ|tum|val|vap|vig)(our)""",
    "er": """(?:calib|cent|fib|goit|lit|louv|lust|manoeuv|maneuv|meag|met|mit|nit|och|philt|sab
        |saltpet|scept|sepulch|somb|spect|theat|tit)(re)(?=s?$|'s$|piece|fold|line|glass|board|goer)""",
    "ered": "(?:cent|fib|manoeuv|maneuv|mit|scept)(red)$",
    "ering": "(?:cent|manoeuv|maneuv|mit)(ring)$",
    "z": """(?:\\w\\w[^\\Waeouw](?<!pr)i|[al]ly|[ot]ly)(s)
        (?=(?:e[sdr]?|ers|ing|ingly|ations?|ational|ationally|abl[ey]|ement)(?:'s)?$)""",
    "s": "(?:defen|offen|preten|licen)(c)(?=e|ing)",
    "c": "practi(s)(?=e|ing)",
    "l": """(?:barre|beve|cance|channe|chise|counci|counse|dia|due|ename|equa|fue|funne|grave|grove
        |initia|jewe|labe|leve|libe|marsha|marve|mode|pane|parce|peda|penci|quarre|rave|reve|riva
        |shove|signa|snorke|spira|swive|tota|towe|tunne|woo|yode)(ll)(?=ed|ing|ers?|ors?|ous|ist|en$)
        |(?:^app?a|disti|enro|enthra|fulfi|insti|insta(?=llment)|ski(?=llful)|wi(?=llful))
        (ll)(?=s?$|ment|ful)""",
    "e": """(?:^an|^arch|encyclop|^f|gyn|h(?=aem)|^medi|orthop|^p(?=aed)|leuk|^c(?=aes)|pal|^(?=aeon|aesth)
        |isch|glyc|septic|tox)(ae)(?=[cdmost]|val)
        |(?:^(?=oes|oed)|^f(?=oet)|diarrh|gonorrh|^am(?=oeb)|^man(?=oeu)|^hom(?=oeo)|apn)(oe)""",
    "og": "(?:anal|catal|dial|epil|monol|prol|travel|homol)(ogue)(?=s?$)",
    "": """(?:judg|acknowledg|abridg|lodg)(e)(?=ment)|(?:^ag|^siz|^lik|^liv|^mov|^sal|^lov|^us|^rat|^queu)
        (e)(?=ing$|abl)|(?:gram)(me)(?=s?$)|(?:focus|bias|benefit|target|worship)([stp])(?=ed$|ing$|es$)
        |^m[o](u)(?=l[dt])|^smo(u)(?=lder)|^catalog(u)(?=ed|ing)""",
}
_WORDS = """
    aeroplane=airplane aluminium=aluminum annexe=annex artefact=artifact axe=ax
    carburettor=carburetor cheque=check chequebook=checkbook chequered=checkered chequing=checking
    chilli=chili connexion=connection cosy=cozy cypher=cipher despatch=dispatch disc=disk
    doughnut=donut draught=draft draughty=drafty enquire=inquire enquiry=inquiry
    enquiries=inquiries enquiring=inquiring furore=furor gaol=jail grey=gray greyish=grayish
    jewellery=jewelry kerb=curb liquorice=licorice mollusc=mollusk moustache=mustache
    omelette=omelet plough=plow ploughing=plowing pyjama=pajama sceptic=skeptic
    sceptical=skeptical scepticism=skepticism storey=story storeys=stories sulphate=sulfate
    sulphide=sulfide sulphur=sulfur sulphuric=sulfuric tonne=ton tranquillity=tranquility
    tyre=tire whisky=whiskey yoghurt=yogurt
    adaptor=adapter adviser=advisor barbeque=barbecue blonde=blond buss=bus caesarean=cesarean
    collectable=collectible convertor=converter imposter=impostor protestor=protester
    café=cafe cliché=cliche décor=decor début=debut façade=facade fiancé=fiance naïve=naive
    rôle=role déjà=deja jalapeño=jalapeno
    ok=okay ahh=ah aah=ah ohh=oh uhh=uh uhm=um umm=um hm=hmm hmmm=hmm mmm=mm mhm=mmhmm
    yea=yeah woah=whoa thru=through tho=though til=till alright=allright
"""
_RESPELLED = dict(pair.split("=") for pair in _WORDS.split())
_ENDINGS = ("s", "d", "ed", "es", "ly", "'s")
_PATTERNS = [(re.compile(rule, re.VERBOSE), to) for to, rule in _RULES.items()]
# Most words can skip the rules.
_AFFECTED = re.compile(
    r"our|re[ds]?\b|[tb]re|[tvb]ring|[iy]s[eia]|enc[ei]|ll|[ao]e|ogu|geme|e(?:ing|abl)|mme"
    r"|(?:ss|tt|pp)[ei]|moul"
)


def one_spelling(word: str) -> str:
    if word in _RESPELLED:
        return _RESPELLED[word]
    if word.endswith(_ENDINGS):
        for ending in _ENDINGS:
            if len(stem := word.removesuffix(ending)) > 3 and stem in _RESPELLED:
                return _RESPELLED[stem] + ending
    if _AFFECTED.search(word):
        for pattern, replacement in _PATTERNS:
            if found := pattern.search(word):
                start, end = found.span(found.lastindex or 0)
                word = word[:start] + replacement + word[end:]
    return word
