import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from capgauge import score


def pairs(text):
    return [tuple(row.strip().split(" | ")) for row in text.strip().splitlines()]


def errors(reference, hypothesis):
    return score(reference, hypothesis, language="en").total.errors


SAME = pairs(
    """
    (415) 555-2671 | four one five five five five two six seven one
    2h30m | two hours and thirty minutes
    6×10^23 | six times ten to the twenty third
    10^-3 | ten to the minus three
    42°N | forty two degrees north
    16:9 | sixteen by nine
    250,000 | a quarter of a million
    0.2% | two tenths of a percent
    §230 | section two thirty
    $17.56 | $17 and 56 cents
    rock 'n' roll | rock and roll
    goin' home | going home
    John's here | John is here
    3 x 4 | three by four
    105 | a hundred and five
    1,200 | twelve hundred
    1,500,000 | 1.5 million
    500,000 | half a million
    10000 | 10 000
    250k | two hundred fifty thousand
    2.5 million | two and a half million
    21,98,36,593 | twenty one crore ninety eight lakh thirty six thousand five hundred ninety three
    1905 | nineteen oh five
    in 2020 | in two thousand and twenty
    007 | double oh seven
    -0.5 | negative point five
    0.5 | .5
    3.25 | three point twenty five
    the 1980s | the nineteen eighties
    the '90s | the nineties
    the 90's | the 90s
    the 1900s | the nineteen hundreds
    the 2000s | the two thousands
    22nd | twenty-second
    3/4 | three quarters
    2/3 | two thirds
    1 1/2 cups | one and a half cups
    1½ cups | one and a half cups
    24/7 | twenty four seven
    $5 million | five million dollars
    $5 million | 5 million dollars
    $5 million | $5,000,000
    $5,000,000 | 5 million dollars
    $5m | $5 million
    $1.2bn | 1.2 billion dollars
    $5 million dollars | five million dollars
    $5 to $10 million | five to ten million dollars
    $5 to 10 million | five to ten million dollars
    $5-10 million | five to ten million dollars
    $5-$10 | five to ten dollars
    USD 5 million | five million US dollars
    USD 5 | $5
    $0.50 | 50 cents
    $5.00 | $5
    $1.50 | a dollar fifty
    $4.69 | four sixty nine
    -$5 | minus five dollars
    5€ | five euros
    £2.50 | two pounds and fifty pence
    $20/hr | twenty dollars an hour
    12% | 12 per cent
    5%-10% | five to ten percent
    5-10% | 5% to 10%
    4.40% | four point four percent
    $34.60 million | $34.6 million
    10% to 20% | ten to twenty percent
    50 bps | fifty basis points
    5kg | 5 kilograms
    5 lb | 5 lbs
    5 l | five litres
    1 km | a kilometre
    5 m/s | five meters per second
    60 mph | sixty miles an hour
    5 m2 | five square meters
    -5°F | minus five degrees Fahrenheit
    20 °C | 20 degrees Celsius
    5'10" | five foot ten
    3:05 | three oh five
    3:00 PM | 3pm
    3.30 p.m. | 3:30pm
    3:15 | a quarter past three
    08:52 | 8:52
    9:00-5:00 | nine to five
    9am-5pm | nine a m to five p m
    January 5, 2020 | january fifth twenty twenty
    Jan. 5th | January the fifth
    5 March | the fifth of March
    2020-01-05 | january fifth twenty twenty
    12/25/2019 | december twenty fifth twenty nineteen
    Mon, Feb 3 | monday february third
    555-123-4567 | five five five one two three four five six seven
    555-123-4567 | 5551234567
    1-800-555-0100 | one eight hundred five five five oh one hundred
    192.168.0.1 | one nine two dot one six eight dot zero dot one
    Q3 | q three
    10-K | ten k
    COVID-19 | covid19
    B2B | b two b
    Henry VIII | henry the eighth
    World War II | world war 2
    phase I | phase one
    No. 5 | number five
    #1 | number one
    2 + 2 = 4 | two plus two equals four
    3x4 | three by four
    50+ | fifty plus
    won 3-2 | won three two
    10² | ten squared
    example.com/help | example dot com slash help
    jo_ann@example.com | jo underscore ann at example dot com
    press * 0 | press star zero
    R&D | r and d
    Q&A | Q & A
    C++ | c plus plus
    Dr. Lee of Elm St. | doctor lee of elm street
    Acme Inc. | acme incorporated
    U.S. | u s
    it's | it is
    we'd've | we would have
    won't | will not
    can't | can not
    it isn't | it's not
    don't | dont
    John's not here | john is not here
    this morning's call | this morning 's call
    gonna | going to
    'cause | because
    colours | colors
    organisation's | organization's
    analysed | analyzed
    centred kilometres | centered kilometers
    travelling | traveling
    practise | practice
    fulfil | fulfill
    defence programme | defense program
    paediatric anaemia | pediatric anemia
    manoeuvre | maneuver
    judgement | judgment
    grey tyres | gray tires
    colour-blind | colorblind
    health care | healthcare
    e-commerce | ecommerce
    on-line | online
    sun rise | sunrise
    all right | alright
    """
)
DIFFERENT = pairs(
    """
    15 | fifty
    1.5 | one five
    105 | one hundred fifty
    500 | five
    5 100 | five hundred
    21 | 20 1
    3-4 | 34
    1000-2000 | 10002000
    3:30 | 330
    $1.50 | $150
    $1.05 | a dollar fifty
    $5 | five
    $5 | five euros
    $5 | €5
    $5 million | $5 billion
    $5 million | five dollars
    $0.50 | fifty dollars
    5% | five
    5th | five
    007 | seven
    the 1980s | nineteen eighty
    1/2 | 12
    3:15 | a quarter to three
    3 am | 3 pm
    5 mg | five grams
    5 mm | five million
    in the end | inch the end
    no one | number one
    5 million | five meters
    5 lb | 5 GBP
    no way | number way
    I think | one think
    oh no | 0 no
    oh no | zero no
    for | 4
    to | 2
    a dog | 1 dog
    four | for
    our | or
    tour | tor
    Caesar | Cesar
    prise | prize
    advise | advice
    filled | filed
    dulled | duled
    timbre | timber
    poet | pet
    we're | were
    we'll | well
    it's | its
    John's book | john is book
    the company's | the companies
    the root cause | the root because
    not able | notable
    now here | nowhere
    the rapist | therapist
    a part | apart
    in sight | insight
    a typical | atypical
    re-sign | resign
    over time | overtime
    version 1.10 | version 1.1
    plan t | plant
    ice cream | i scream
    um I think | i think
    the end. Com | the end dot com
    """
)


@pytest.mark.parametrize(("one", "other"), SAME)
def test_another_spelling_is_no_error_and_raises_no_flag(one, other):
    for reference, hypothesis in ((one, other), (other, one)):
        for frame in ("{}", "so {} then"):
            (item,) = score(frame.format(reference), frame.format(hypothesis), language="en").items
            assert (item.counts.errors, list(item.flags)) == (0, [])


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_other_speech_is_an_error(one, other):
    assert errors(one, other)
    assert errors(other, one)


@pytest.mark.parametrize(
    ("reference", "in_its_style", "in_the_other"),
    [
        ("in 1999 we left", "in 1998 we left", "in nineteen ninety eight we left"),
        ("it grew 25%", "it grew 36%", "it grew thirty six percent"),
        ("it was $215 million", "it was 215 million", "it was two hundred fifteen million"),
        ("at 3:15 or 4:30", "at 3:50 or 4:30", "at three fifty or four thirty"),
        ("it was 25", "it was 6 apples", "it was six apples"),
        ("it was 5", "it was 5 5", "it was five five"),
        ("up twenty five percent", "up thirty five percent", "up 35%"),
        ("two hundred fifteen million euros", "two hundred fifty million euros", "€250 million"),
    ],
)
def test_a_misheard_figure_costs_the_same_in_either_style(reference, in_its_style, in_the_other):
    own, other = (score(reference, text, language="en") for text in (in_its_style, in_the_other))
    assert other.total == own.total
    assert sum(stretch.counts for stretch in other.items[0].alignment.columns()) == other.total
    assert {flag.kind for flag in other.items[0].flags} == {f.kind for f in own.items[0].flags}


def test_errors_beside_a_respelling_still_count():
    assert errors("we made $5 million last year", "he made five million dollars this year") == 2


@given(st.integers(0, 10**15), st.integers(0, 10**15))
def test_a_number_matches_its_own_words_and_no_other_numbers_figures(number, other):
    assert errors(f"{number:,}", num2words(number)) == 0
    assert bool(errors(str(number), str(other))) == (number != other)


PIECES = [*"001259$£%.,:/-~'&²°٣½+x    ", "9" * 400, "million", "point", "one", "to", "half", "oh"]
PIECES += ["m", "s", "th", "pm", "km", "usd", "may", "n't", "iv", "hundred", "minus"]


def test_no_jumble_of_figures_fares_worse_than_under_plain():
    chance = random.Random(0)
    references, hypotheses = (
        ["".join(chance.choices(PIECES, k=chance.randint(1, 10))) for _ in range(1500)]
        for _ in "rh"
    )
    for item in score(references, hypotheses, language="en").items:
        assert item.counts.errors <= item.literal.errors
        assert sum(stretch.counts.errors for stretch in item.alignment) == item.counts.errors
        assert item.counts.errors or not item.flags


def test_a_long_list_of_numbers_is_followed_to_its_end():
    numbers = range(1, 101)
    assert errors(" ".join(map(str, numbers)), " ".join(map(num2words, numbers))) == 0


def test_one_number_said_over_and_over_is_followed_too():
    assert errors("1 " * 300, "one " * 300) == 0


def test_a_huge_numeral_is_only_an_error():
    assert errors("9" * 5000, "nine") == 1


@pytest.mark.parametrize(
    ("reference", "hypothesis", "kinds"),
    [
        ("you can't leave", "you can leave", {"negation"}),
        ("it is possible", "it is impossible", {"negation"}),
        ("we never did", "we ever did", {"negation"}),
        ("we didn't go", "we don't go", set()),
        ("it is not not good", "it is not good", set()),
        ("our income rose", "our come rose", set()),
        ("take 15 now", "take fifty now", {"number"}),
        ("it is -5 outside", "it is five outside", {"number"}),
        ("about $5 million", "about $5 billion", {"number"}),
        ("in 2021", "in twenty twenty", {"number"}),
        ("wait one day", "wait day", {"number"}),
        ("a hundred people", "one hundred people", set()),
        ("in twenty twenty", "in two thousand twenty", set()),
        ("the one that left", "the that left", set()),
        ("take 5 mg", "take five grams", {"unit"}),
        ("in three weeks", "in 3 days", {"unit"}),
        ("it costs $5", "it costs £5", {"unit"}),
        ("at 3 pm", "at 3 am", {"unit"}),
        ("up 2.5%", "up two point five", {"unit"}),
        ("it is 5 degrees Celsius", "it is 5 degrees Fahrenheit", {"unit"}),
        ("in three weeks", "in three week", set()),
        ("COVID-19 has hit", "covid nineteen is hit", set()),
        ("57% in the year", "fifty seven percent in a year", set()),
        ("I met Dr. Chen today", "I met Dr. Chan today", {"name"}),
        ("i met maureen", "I met Maurice", {"name"}),
        ("It fell. Revenue rose.", "it fell avenue rose", set()),
        ("WE SAW THE HOUSE", "we saw the horse", set()),
        ("we like Monro's plan", "we like Monro plan", set()),
    ],
)
def test_flags(reference, hypothesis, kinds):
    (item,) = score(reference, hypothesis, language="en").items
    assert item.counts.errors
    assert {flag.kind for flag in item.flags} == kinds
