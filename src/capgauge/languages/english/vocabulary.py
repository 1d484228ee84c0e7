"""Number words, for recognising them without loading the library that writes them."""

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_IRREGULAR = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth",
              "nine": "ninth", "twelve": "twelfth"}  # fmt: skip

SCALES = {"thousand": 3, "lakh": 5, "million": 6, "crore": 7, "billion": 9, "trillion": 12}
"""Each scale word's zeros."""
CARDINALS = {
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    **{word: 10**zeros for word, zeros in {"hundred": 2, **SCALES, "quadrillion": 15}.items()},
}
ORDINALS = {
    _IRREGULAR.get(word) or (word[:-1] + "ie" if word[-1] == "y" else word) + "th": value
    for word, value in CARDINALS.items()
}


def is_number(token: str) -> bool:
    """Whether `token` is a number word, or ends in a figure."""
    return token in CARDINALS or token[-1:].isdecimal()
