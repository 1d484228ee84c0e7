"""How each language groups a numeral's digits: 1,500 is a decimal in German, and 1.500 is not.

A grouping is a pattern for what follows a numeral's first one to three digits.
"""

COMMAS = r"(?:[,，]\d{3})+"
COMMAS_AND_LAKHS = rf"(?:,\d\d)*{COMMAS}"  # 12,34,567
NARROW_COMMAS = r"(?:(?:,|，(?=0))\d{3})+"  # in Chinese, the wide comma of 3，500 ends a clause
# With no language to go by, only a numeral that cannot be a decimal: 1,500,000 or 1,500.25.
_UNMISTAKABLE = rf"(?=,\d{{3}}[,.]\d){COMMAS}"


def grouping_of(code: str) -> str:
    """From the Unicode CLDR, for the language's main region."""
    from babel import Locale, UnknownLocaleError

    if code == "und":  # which Babel would take for English
        return _UNMISTAKABLE
    try:
        locale = Locale.parse(code)
    except UnknownLocaleError:
        return _UNMISTAKABLE
    symbols = locale.number_symbols["latn"]
    if symbols["decimal"] != ",":
        in_lakhs = locale.decimal_formats[None].grouping == (3, 2)
        return COMMAS_AND_LAKHS if in_lakhs else COMMAS
    # Wherever the comma is the decimal mark, a space or the Swiss apostrophe groups digits too.
    marks = [r"\ +", "'", *([r"\."] if symbols["group"] == "." else [])]
    return "|".join(rf"(?:{mark}\d{{3}})+" for mark in marks)
