"""Units and currencies: their symbols and their names. Case is left to `unit_case`."""

from functools import cache, lru_cache

from capgauge.languages.english.spelling import one_spelling
from capgauge.languages.wordings import Wording, fenced, maybe, one_of

_PREFIXES = {
    "p": "pico peta", "n": "nano", "μ": "micro", "u": "micro", "m": "milli mega", "c": "centi",
    "d": "deci", "h": "hecto", "k": "kilo", "g": "giga", "t": "tera",
}  # fmt: skip
# A symbol, its names, and the prefixes that it takes.
_METRIC = """
    m meter nano micro milli centi deci kilo; g gram nano micro milli kilo
    l liter micro milli centi deci hecto kilo; s second pico nano micro milli
    w watt milli kilo mega giga tera; wh watt-hour kilo mega giga tera
    v volt micro milli kilo mega; a amp micro milli kilo; a ampere micro milli kilo
    ah amp-hour milli; ah ampere-hour milli; hz hertz kilo mega giga tera; j joule kilo mega giga
    pa pascal hecto kilo mega giga; n newton kilo; ω ohm kilo mega; cal calorie kilo
    b byte kilo mega giga tera peta; b bit kilo mega giga tera; bit bit kilo mega giga
    bps bits-per-second kilo mega giga; mol mole micro milli; sv sievert micro milli
    s siemens micro milli mega; gy gray milli; lm lumen; lx lux; rad radian; bq becquerel
    f farad pico nano micro; t ton kilo mega; bar bar milli; ev electron-volt kilo mega giga
"""
_OTHERS = """
    % pct = percent; ‰ = per-mille; bp bps = basis-point; pp ppt = percentage-point
    pt pts = point pint; ° deg = degree; x × = time
    °c = degree-celsius degree-centigrade degree-c; °f = degree-fahrenheit degree-f
    c = celsius centigrade; f = fahrenheit; k °k = kelvin
    in = inch; ft = foot; yd yds = yard; mi = mile; nmi = nautical-mile; ha = hectare; ac = acre
    sqft sf = square-foot; sqm = square-meter; cc = cubic-centimeter; μm um = micron
    oz = ounce; lb lbs = pound; st = stone; kg kgs = kilo kilogram; mcg = microgram; gm = gram
    au = astronomical-unit; kgf = kilogram-force; cwt = hundredweight; btu = british-thermal-unit
    kms = kilometer; mt = metric-ton; ct = carat; gal = gallon; qt = quart; bbl = barrel
    tsp = teaspoon; tbsp tbs = tablespoon; fl = fluid; sq = square; cu = cubic
    sec secs = second; min mins = minute; h hr hrs = hour; d = day; wk wks = week
    mo mos mth = month; y yr yrs = year; qtr = quarter
    mph = miles-per-hour miles-an-hour; kph kmh kmph = kilometers-per-hour kilometers-an-hour
    mpg = miles-per-gallon; rpm = revolutions-per-minute; bpm = beats-per-minute
    fps = frames-per-second; psi = pounds-per-square-inch; ppm = parts-per-million
    kn kt kts = knot; hp = horsepower; db = decibel; atm = atmosphere; px = pixel; mp = megapixel
    kcal = calorie; gb = gig; mb = meg; kib = kibibyte; mib = mebibyte; gib = gibibyte
    ¢ c = cent; p = penny; $ usd = dollar us-dollar; € eur = euro; £ gbp = pound; ¥ jpy = yen
    ¥ rmb cny = yuan renminbi; ₩ krw = won; ₹ rs inr = rupee; ₽ = ruble; chf = franc swiss-franc
    cad = canadian-dollar; aud = australian-dollar
"""
_IRREGULAR = {"foot": "feet", "inch": "inches", "penny": "pence"}
_SINGULARS = {many: one for one, many in _IRREGULAR.items()}
_POWERS = {"²": "square", "2": "square", "³": "cubic", "3": "cubic"}

SCALE_SYMBOLS = {
    "k": "thousand", "m": "million", "mm": "million", "mn": "million", "mil": "million",
    "mln": "million", "b": "billion", "bn": "billion", "bln": "billion", "t": "trillion",
    "tn": "trillion", "cr": "crore",
}  # fmt: skip

# What goes before an amount: the currency's names, then its hundredth's.
CURRENCIES = {
    symbol: (names, cents)
    for symbols, names, cents in (
        ("$", "dollar|us dollar|united states dollar|buck|peso", "cent"),
        ("us$ usd", "dollar|us dollar|united states dollar", "cent"),
        ("a$ au$ aud", "dollar|australian dollar", "cent"),
        ("c$ ca$ cad", "dollar|canadian dollar", "cent"),
        ("hk$ hkd", "dollar|hong kong dollar", "cent"),
        ("nz$ nzd", "dollar|new zealand dollar", "cent"),
        ("s$ sgd", "dollar|singapore dollar", "cent"),
        ("r$ brl", "real|reais", "centavo"),
        ("€ eur", "euro", "cent|euro cent"),
        ("£ gbp", "pound|pounds sterling|british pound|quid", "penny|pence|p"),
        ("¥", "yen|yuan", "sen|fen"),
        ("jpy", "yen|japanese yen", "sen"),
        ("rmb cny", "yuan|renminbi|rmb", "fen"),
        ("₩ krw", "won|korean won", "jeon"),
        ("₹ rs inr", "rupee", "paisa|paise"),
        ("₽", "ruble|rouble", "kopeck"),
        ("₱", "peso", "centavo"),
        ("₪", "shekel", "agora|agorot"),
        ("₺", "lira", "kurus"),
        ("₫", "dong", "xu"),
        ("฿", "baht", "satang"),
        ("₦", "naira", "kobo"),
        ("chf", "franc|swiss franc", "centime"),
    )
    for symbol in symbols.split()
}


def _rows(text: str) -> list[str]:
    return [row for row in text.replace("\n", ";").split(";") if row.strip()]


def _read_names() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for symbol, name, *prefixes in map(str.split, _rows(_METRIC)):
        names.setdefault(symbol, []).append(name)
        for letter, meanings in _PREFIXES.items():
            for prefix in filter(prefixes.__contains__, meanings.split()):
                names.setdefault(letter + symbol, []).append(prefix + name)
    for symbols, _, said in (row.partition(" = ") for row in _rows(_OTHERS)):
        for symbol in symbols.split():
            names.setdefault(symbol, []).extend(said.split())
    return names


NAMES = _read_names()
"""Each symbol's names, in the singular and with hyphens for spaces."""

_OTHER_UNITS = "cup decade century dose drop tablet pill quid peso lira baht am pm night serving"
# After a number these are more often grammar than units.
_NO_UNITS = frozenset({"a", "in", "um", "ah", "time", "point", "second", "bit", "quarter"})
_MEANINGS = {
    **{name: {name} for names in NAMES.values() for name in names if "-" not in name},
    **{name: {name} for name in (*_OTHER_UNITS.split(), "basis", "percentage")},
    **{symbol: set("-".join(names).split("-")) for symbol, names in NAMES.items()},
    **{symbol: set(names.split("|")) for symbol, (names, _) in CURRENCIES.items()},
    "buck": {"dollar"},
}


def with_plural(names: str) -> Wording:
    return Wording((one_of(names), maybe("s")))


def singular(word: str) -> str:
    """Of a unit's name. Short words stay, since "has" is not hectares."""
    return _SINGULARS.get(word) or (word.removesuffix("s") if len(word) > 3 else word)


@lru_cache(maxsize=1 << 17)
def unit_meanings(token: str) -> frozenset[str]:
    """The units that a symbol or a name can stand for."""
    if token in _NO_UNITS:
        return frozenset()
    word = token if token in _MEANINGS else singular(one_spelling(token))
    return frozenset(_MEANINGS.get(word, ()))


def _forms(name: str) -> list[str]:
    words = name.split("-")
    forms = ["".join(words)]
    for index, word in enumerate(words):
        forms.append(
            "".join([*words[:index], _IRREGULAR.get(word, word + "s"), *words[index + 1 :]])
        )
    return forms


def is_unit(symbol: str) -> bool:
    return symbol in NAMES or symbol in SCALE_SYMBOLS or _has_power(symbol)


def _has_power(symbol: str) -> bool:
    return symbol[-1:] in _POWERS and symbol[:-1] in NAMES


@cache
def unit(symbol: str) -> Wording:
    """The names of a symbol for which `is_unit` holds, and the symbols that mean just the same."""
    if _has_power(symbol):
        power, base = _POWERS[symbol[-1]], unit(symbol[:-1])
        signs = [fenced(sign) for sign, name in _POWERS.items() if name == power]
        after = "squared" if power == "square" else "cubed"
        return Wording(
            (Wording(power, *(["sq"] if power == "square" else [])), base),
            (base, Wording(after, *signs)),
        )
    names = NAMES.get(symbol, [])
    synonyms = [
        other
        for other, meant in NAMES.items()
        if meant[:1] == names[:1] and (other in CURRENCIES) == (symbol in CURRENCIES)  # lb, £
    ]
    scale = [SCALE_SYMBOLS[symbol]] if symbol in SCALE_SYMBOLS and symbol != "mm" else []
    return Wording(symbol, *synonyms, *scale, *(form for name in names for form in _forms(name)))
