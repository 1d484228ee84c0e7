import csv
import lzma
import random
import unicodedata
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

import capgauge
from capgauge.languages import english_name, language_code
from capgauge.languages.detection import detect, identify, settle

SENTENCES = {
    "en": "the ferry leaves when the tide is high enough",
    "es": "el barco sale cuando la marea está bastante alta",
    "de": "die Fähre legt ab, wenn das Wasser hoch genug ist",
    "fr": "le bateau part quand la marée est assez haute",
    "ru": "паром отходит, когда вода достаточно высокая",
    "ja": "潮が満ちたら船が出ます",
    "zh": "涨潮的时候船就开了",
    "ko": "밀물이 들어오면 배가 떠납니다",
    "th": "เรือออกเมื่อน้ำขึ้น",
}
ALONE = {
    "en": [
        "hello",
        "It costs $5.",
        "1,200 people",
        "twelve kilograms",
        "WE ARE CLOSED ON SUNDAYS",
        "Operating margins contracted sequentially, reflecting the lower volumes in retail",
        "We met José at the café",
        "Thank you, señor",
        "Her résumé is naïve",
        "Take 5 µg daily",
        "um thank you",
        "Tell the driver ありがとう before you get off",
        "The word 猫 means cat, and it is one that we use a lot",
        "Welcome to 東京",
        "He said спасибо and left",
    ],
    "ja": [
        "はい",
        "ｺﾝﾆﾁﾊ",
        "[Music] GitHubのpull requestを見る",
        "iPhone 15 Pro MaxとGoogle Pixel 8 Proを比較",
        "iphone 15 pro max と google pixel 8 pro を比較",
        "Microsoft Visual Studio Code をインストール",
        "中国語で「谢谢」と言います",
        "関係者以外立入禁止",
        "日本銀行金融政策決定会合",
        "新宿駅",
        "緊急地震速報",
        "東海道新幹線",
    ],
    "zh": [
        "你好",
        "一七九八年",
        "今天天氣很好",
        "我哋今日去邊度食飯",
        "我今日要 send 個 email 俾 client",
        "我们用 machine learning 做",
        "Apple Watch Series 9 Ultra 發布會",
        "他对我说了一声ありがとう就走了",
    ],
    "de": ["Das ist also was wir in der Hand haben", "Das kostet 1,500 Euro"],
    "es": ["EL BARCO SALE CUANDO LA MAREA ESTÁ ALTA, A 5 km DE AQUÍ"],
    "nl": ["Hij is in de winkel of we gaan naar huis"],
    "cs": ["To je to, co my chceme a co do zítra máme"],
    "id": ["Saya tidak tahu apa yang terjadi"],
    "hi": ["मुझे नहीं पता कि क्या हुआ"],
    "ar": ["لا أعرف ماذا حدث في المدينة"],
    "ru": ["Я купил новый iPhone 15 Pro Max"],
    "ko": ["iPhone을 샀어요"],
    "und": [
        "",
        "2024",
        "π",
        "да",
        "bdug kmwa zunb gdwk mubz wnag kuzd bawg nkud zmab gunw dakz wubn",
    ],
}


@pytest.mark.parametrize(
    ("language", "text"),
    [*SENTENCES.items(), *((code, text) for code, texts in ALONE.items() for text in texts)],
)
def test_a_text_alone(language, text):
    for form in ("NFC", "NFD"):
        written = unicodedata.normalize(form, text)
        result = capgauge.score(written, written, profile="plain")
        assert result.language == language
        assert result.unit == ("char" if language in ("ja", "zh", "th") else "word")


def test_a_quoted_word_leaves_english_counted_in_words():
    result = capgauge.score(
        "Shout いただきます before the soup gets cold",
        "shout いただきます before the soap gets cold",
    )
    assert (result.language, result.total.errors, result.total.n) == ("en", 1, 7)


def test_japanese_in_kanji_alone_is_read_as_japanese():
    result = capgauge.score("国際連合安全保障理事会", "こくさいれんごうあんぜんほしょうりじかい")
    assert (result.language, result.total.errors) == ("ja", 0)


def test_a_table_has_a_total_for_each_language(tmp_path):
    path = tmp_path / "table.csv"
    rows = [(SENTENCES["en"],) * 2] * 9 + [(SENTENCES["ja"], "ねこ")]
    with path.open("w", encoding="utf-8", newline="") as table:
        csv.writer(table).writerows([("reference", "hypothesis"), *rows])
    result = capgauge.score(
        capgauge.read(path, text_column="reference"), capgauge.read(path, text_column="hypothesis")
    )
    assert result.total is None
    assert result.languages["en"].errors == 0
    assert result.languages["ja"].error_rate > 0.9


def test_lines_are_named_by_language(cli, tmp_path):
    path = tmp_path / "lines.txt"
    path.write_text("\n".join(SENTENCES.values()), encoding="utf-8")
    shown = cli("score", path, path, "--lines", "--profile", "plain").output
    assert all(english_name(code) in shown for code in SENTENCES)
    assert "Spanish" in shown


@given(st.lists(st.sampled_from(sorted(SENTENCES)), max_size=30))
def test_any_mixture_is_told_apart(codes):
    assert identify([SENTENCES[code] for code in codes]) == codes


@given(st.lists(st.sampled_from(list(chain(*ALONE.values()))), max_size=12), st.randoms())
def test_order_does_not_matter(texts, shuffler):
    shuffled = shuffler.sample(texts, len(texts))
    assert sorted(zip(texts, identify(texts), strict=True)) == sorted(
        zip(shuffled, identify(shuffled), strict=True)
    )


@given(st.lists(st.text(st.characters(exclude_categories=()), max_size=20), max_size=5))
def test_any_text_gets_a_code(texts):
    assert all(map(language_code, [*identify(texts), detect(texts).code]))


def varied(code, count):
    return [f"{SENTENCES[code]} {number}" for number in range(count)]


@pytest.mark.parametrize(
    ("usual", "rare"),
    [("en", "ja"), ("en", "es"), ("en", "ru"), ("ja", "en"), ("ja", "zh"), ("zh", "ja")],
)
def test_one_row_in_thousands_is_found(usual, rare):
    rows = varied(usual, 6000)
    rows.insert(4321, SENTENCES[rare])
    assert identify(rows) == [usual] * 4321 + [rare] + [usual] * 1679


def test_a_large_table_is_read_whole_once_its_sample_is_mixed():
    rows = varied("en", 5900) + [f"ich habe heute leider keine Zeit {n}" for n in range(100)]
    assert identify(rows) == ["en"] * 5900 + ["de"] * 100


@pytest.mark.parametrize(
    ("language", "short"),
    [
        (
            "en",
            ["um", "et cetera", "déjà vu", "Juan Carlos de la Cruz", "No", "5", "", "α", "・・・"],
        ),
        ("es", ["no", "OK", "Hotel", "iPhone", "final"]),
        ("ja", ["東京", "了解", "森鷗外", "OK", "Google Pixel Watch", "三十五", "thank you"]),
        ("zh", ["東京", "日本銀行", "OK", "大丈夫"]),
    ],
)
def test_short_rows_take_the_language_of_their_file(language, short):
    assert set(identify(varied(language, 200) + short)) == {language}


def test_short_rows_choose_among_the_languages_of_a_mixed_file():
    rows = varied("en", 10) + varied("es", 10) + varied("ja", 10)
    assert identify([*rows, "muchas gracias", "good night", "東京"])[-3:] == ["es", "en", "ja"]


def test_rows_of_one_word_tell_their_language_together():
    assert set(identify("izquierda derecha arriba abajo siguiente cerrar".split())) == {"es"}
    assert identify(["left", "right", "up", "down", "みぎ"]) == ["en"] * 4 + ["ja"]


def folder_languages(folder, texts):
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    read = capgauge.read(folder)
    return {item.id: item.language for item in capgauge.score(read, read, profile="plain").items}


def test_each_file_of_a_folder_has_its_language(tmp_path):
    assert folder_languages(tmp_path, SENTENCES) == {code: code for code in SENTENCES}


def test_a_file_too_short_to_tell_joins_its_neighbours(tmp_path):
    texts = {"a": "今日はいい天気ですね", "b": "東京", "c": "", "d": "2024"}
    assert set(folder_languages(tmp_path, texts).values()) == {"ja"}


def test_a_long_text_in_no_known_language_does_not_join_its_neighbours():
    letters = random.Random(0)
    made_up = " ".join("".join(letters.choices("bdgkmnuwz", k=6)) for _ in range(40))
    assert identify([SENTENCES["en"], made_up]) == ["en", "und"]


def test_a_declared_language_stands_and_draws_in_short_rows():
    rows = {"a": capgauge.Transcript(SENTENCES["en"], language="zh"), "b": "日本銀行"}
    assert capgauge.score(rows, rows, profile="plain").language == "zh"
    assert settle([detect(["日本銀行"])], ["zh"]) == ["zh"]


def test_short_english_utterances_all_stay_english(corpora):
    with lzma.open(corpora / "data/utterances/earnings21.tsv.xz", "rt", encoding="utf-8") as rows:
        references = [row.split("\t")[1] for row in rows][1:]
    assert identify(references) == ["en"] * 100_000
    for first in range(0, 20_000, 100):
        assert set(identify(references[first : first + 100])) == {"en"}


@pytest.mark.parametrize(
    ("tag", "code", "name"),
    [
        ("eng-US", "en", "English"),
        ("Cantonese", "zh", "Chinese"),
        ("spa", "es", "Spanish"),
        ("ger", "de", "German"),
        ("Greek", "el", "Greek"),
        ("pt_BR", "pt", "Portuguese"),
        ("qqq", "qqq", "qqq"),
    ],
)
def test_codes_and_names(tag, code, name):
    assert (language_code(tag), english_name(code)) == (code, name)


def test_a_large_table_is_read_whole_when_its_accented_rows_are_in_another_language():
    german = [SENTENCES["de"]] * 4 + ["ich habe heute leider keine Zeit"]
    assert identify(varied("en", 6000) + german) == ["en"] * 6000 + ["de"] * 5


def test_short_rows_go_with_their_own_table_in_a_folder(tmp_path):
    tables = {"a": varied("en", 30), "b": varied("es", 3), "c": []}
    for name, rows in tables.items():
        cells = [(f"{name}{number}", text) for number, text in enumerate([*rows, "OK", "no"])]
        with (tmp_path / f"{name}.csv").open("w", encoding="utf-8", newline="") as table:
            csv.writer(table).writerows([("id", "text"), *cells])
    read = capgauge.read(tmp_path)
    found = {(item.id[0], item.language) for item in capgauge.score(read, read).items}
    assert found == {("a", "en"), ("b", "es"), ("c", "en")}


def test_words_over_silence_are_counted_in_their_own_language():
    result = capgauge.score(["", "[music]"], ["ありがとう", ""])
    assert (result.language, result.total.insertions) == ("ja", 5)
