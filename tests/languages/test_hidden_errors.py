"""Real errors that look like another spelling, each kind beside the spellings that it resembles."""

import csv

import pytest

from capgauge import score


def pairs(**texts):
    """Rows of `reference | hypothesis`, parted by a line break or ` ; `, for each language."""
    rows = {code: text.replace(" ; ", "\n").strip().splitlines() for code, text in texts.items()}
    return [
        (code, *row.strip().replace("¶", "\n").split(" | ")) for code in rows for row in rows[code]
    ]


def outcomes(language, one, other, profile="fair"):
    """Whether there is an error, and the flags, with each text as the reference in turn."""
    for texts in ((one, other), (other, one)):
        (item,) = score(*texts, language=language, profile=profile).items
        assert sum(stretch.counts for stretch in item.alignment) == item.counts
        yield item.counts.errors > 0, {flag.kind for flag in item.flags}


JOINED_NUMBERS = pairs(
    en="""
    in three, four days | in 34 days ; in three four days | in 34 days
    in three-four days | in 34 days ; up eight, nine percent | up 89%
    She is thirty. Two are older. | She is 32 are older.
    Was it forty? Two said so | Was it 42 said so
    forty; two left | 42 left ; forty — two left | 42 left ; forty... two left | 42 left
    He said "sixty." One left | He said 61 left ; It is sixty.¶¶One left | It is 61 left
    ten, fifteen minutes | 10:15 minutes ; thirty forty percent | 3040%
    twenty, thirty people | 2030 people ; one, two, three | 123 ; four, sixty-nine | $4.69
    six seven million dollars | $67 million ; two three hundred seats | 2300 seats
    at one point, nine left | at 1.9 left ; we had a thousand. Two hundred left | we had 1200 left
    it cost two dollars, fifty came | it cost $2.50 came ; gates 5, 100 and 7 | gates 5100 and 7
    between one hundred and fifty | between 150 ; 1,2,300 | 1,2300
    wait ten to twelve weeks | wait 11:50 weeks ; ages five to nine | ages 8:55
    it is five to ten more | it is 9:55 more ; twenty (five left) | 25 left ; one, half | 1/2
    two of three | 2:58 ; it costs three hundred | it costs 3:00 ; series C | series 100
    """,
    ja="""
    四五人来た | 45人来た ; 五六万円です | 56万円です ; 二三十人 | 230人 ; 一二週間 | 12週間
    正解は4。2人が当てた | 正解は42人が当てた ; 正解は4！2人 | 正解は四十二人
    正解は4。2人 | 正解は4.2人 ; 残りは三十。六人が帰った | 残りは36人が帰った ; 百、二十人 | 120人
    """,
    zh="""
    房间是4。2个人住 | 房间是42个人住 ; 答案是3，500个人 | 答案是3500个人
    他三十。六个人来了 | 他36个人来了 ; 一、二、三 | 123 ; 七、八周 | 78周 ; 两三个 | 23个
    三四万人 | 34万人 ; 百分之五六 | 56% ; 五六公斤 | 56kg ; 三四块 | ¥34
    现在三点。五个人 | 现在3.5个人 ; 三点五 | 3:05 ; 三四年 | 34年
    """,
)
LOST_SIGNS = pairs(
    en="""
    stay < 40 km | stay > 40 km ; stay < 40 km | stay 40 km ; p < .01 | p > .01 ; <$9 | >$9
    x <= 2 | x >= 2 ; +/-3% | -3% ; it is − 4 | it is 4 ; ▲2% | ▼2% ; -₹70 | ₹70
    -US$5 | US$5 ; 1e-5 | 1e5
    """,
    ja="利益は△3億円 | 利益は3億円 ; ▲2% | +2% ; 体温 < 38度 | 体温 > 38度 ; x≧5 | x≦5",
    zh="体温 < 38 | 体温 > 38 ; ↑5% | ↓5% ; 小于五 | >5",
    de="bei < 5 Grad | bei > 5 Grad",
)
DECIMAL_COMMAS = pairs(
    de="2,750 Meter | 2750 Meter ; 2,750 | 2.750 ; 0.500 | 0500",
    es="2,500 kg | 2500 kg",
    fr="3,141 | 3141 ; en 2020 100 personnes | en 2020100 personnes",
    ru="2,500 кг | 2500 кг",
    ko="2.500 | 2500",
    und="2,500 | 2500",
)
GROUPED_DIGITS = pairs(
    de="2.750 Meter | 2750 Meter ; 1.234,56 | 1234,56 ; 10 000 | 10000 ; 1'000 | 1000",
    fr="25\u202f000 personnes | 25000 personnes ; 25¶000 | 25000",
    tl="2,500 kg | 2500 kg",
    hi="12,34,567 | 1234567",
    ar="١٬٥٠٠ | ١٥٠٠",
    ja="１，２００円 | 1200円 ; ０３ー１２３４ー５６７８ | 03-1234-5678 ; 3。5人 | 3、5人",
    zh="1,200元 | 1200元 ; 10，000元 | 10000元",
    und="1,500,000 | 1500000 ; 1,500.25 | 1500.25",
)
OTHER_UNITS = pairs(
    en="""
    a 20 MW turbine | a 20 mW turbine ; 20MW | twenty milliwatts ; five MV | five mV
    8 MB | 8 Mb ; 8 Gb | eight gigabytes ; 100 Mbps | 100 MBps ; take 5 mg | take 5 Mg
    5 MW, 6 MW | 5 MW, 6 mW ; 3 mM | 3 mm ; 4 m/s | 4 ms ; a 4G phone | a four gram phone
    """,
    ja="出力は20MW | 出力は20mW ; ２０ＭＷ | 20ミリワット ; 5Gの通信 | 5グラムの通信",
    zh="用4G上网 | 用四克上网 ; 3D电影 | 三天电影 ; 20mW | 二十兆瓦",
    de="mit 20 MW Leistung | mit 20 mW Leistung",
)
OTHER_WORDS = pairs(
    en="""
    I want no 2 ways | I want number 2 ways ; No 2 agree | number 2 agree ; #1 | no one
    we sat 5 hours | we Saturday 5 hours ; we will. Not now | we won't now ; a < b | a > b
    we went back. Ground was wet | we went background was wet ; re-leasing | releasing
    a bit more | a bits more
    """,
    ja="""
    十分な睡眠 | 10分な睡眠 ; これで十分です | これで10分です ; 千葉に行く | 1000葉に行く
    にさんにち | 23日 ; 予防する | 予報する ; 銀河を見る | 銀貨を見る ; 数字が出た | 数値が出た
    時間がない | 士官がない ; 日比谷に住む | 日比野に住む ; 人に会う | 人に追う
    古い車 | フリー車 ; 金を取る | 金をドル ; 花が咲く | ばなが咲く ; 時計を見る | ときけいを見る
    木村さん | きたむらさん ; 安い | ヤシー
    """,
)
HOMOPHONES = pairs(
    ja="""
    センスがいい | 扇子がいい ; ショーを見る | 賞を見る ; ダッシュする | 奪取する
    風邪をひく | 風をひく ; 寄席に行く | 寄せに行く ; 試合に敗れた | 試合に破れた
    海へと向かう | 海絵と向かう ; 本を読む | 本尾読む ; 日本の木 | 二本の木
    """
)
SAME = pairs(
    en="""
    three million, four hundred thousand | 3,400,000 ; in 2016 | in 2000 and 16
    not withstanding that | notwithstanding that ; three, four days | 3-4 days ; thirty-¶two | 32
    four one five, five five five, oh one oh two | 4155550102 ; two hours, ten minutes | 2h10m
    March third, twenty ten | 3/3/2010 ; three p. m. | 3pm ; J.P. Morgan | JPMorgan
    it's ten to nine | it's 8:50 ; two minutes to three | 2:58 ; oh three hundred | 03:00
    the twenty thirty targets | the 2030 targets ; one point two three percent | 1.23%
    two thousand, one hundred, sixty-four | 2,164 ; 3 million 400 thousand | 3,400,000
    in 2016 | in 2000 16 ; seven past three | 3:07
    No. 2 | #2 ; at No 10 today | at number ten today ; yes/no | yes or no
    < 40 km | less than forty kilometres ; > $5 million | over five million dollars
    +/- 3% | plus or minus three percent ; x <= 2 | x ≤ 2 ; >> 5 came | 5 came
    20 MW | 20 mw ; 20 MW | twenty megawatts ; TAKE 5 MG NOW | take 5 mg now ; 5 KB | 5 kB ; 4G | 4g
    """,
    ja="""
    四五人 | 4、5人 ; 四五人 | しごにん ; 五月二三日 | 5月23日 ; 正解は4。2人 | 正解は4 2人
    ▲2% | マイナス2% ; ▲2% | -2% ; あと十分です | あと10分です ; 十分かかる | 10分かかる
    9:30amに | 午前九時半に ; PM3:00に | 午後三時に ; 80km/hで | 時速80kmで ; 10m/s | 秒速十メートル
    イヌが好き | 犬が好き ; バカな話 | 馬鹿な話 ; タナカさん | 田中さん ; 手柄 | 手がら
    食べること | 食べる事 ; 割引率 | わりびきりつ ; 三拍子 | さんびょうし ; 20MW | 20メガワット
    """,
    zh="""
    其馀的人 | 其余的人 ; 房间是4。2个人 | 房间是四。二个人 ; 在3:30。5个人 | 在三点半五个人
    幺三八，零零幺三，八零零零 | 13800138000 ; 一亿，两千万 | 120000000 ; 一米七八 | 1.78米
    < 5 | 小于五 ; 4g | 四克 ; 20MW | 二十兆瓦
    """,
)


@pytest.mark.parametrize(("language", "one", "other"), JOINED_NUMBERS + LOST_SIGNS)
def test_another_number_is_an_error_and_is_flagged(language, one, other):
    for is_error, flags in outcomes(language, one, other):
        assert is_error and "number" in flags


@pytest.mark.parametrize(("language", "one", "other"), OTHER_UNITS)
def test_another_unit_is_an_error_and_is_flagged(language, one, other):
    assert list(outcomes(language, one, other)) == [(True, {"unit"})] * 2


@pytest.mark.parametrize(("language", "one", "other"), OTHER_WORDS)
def test_other_words_are_an_error(language, one, other):
    assert all(is_error for is_error, _ in outcomes(language, one, other))


@pytest.mark.parametrize(("language", "one", "other"), HOMOPHONES)
def test_another_word_of_the_same_sound_is_flagged(language, one, other):
    assert list(outcomes(language, one, other)) == [(False, {"homophone"})] * 2


def test_a_grammatical_word_shown_as_another_is_flagged_but_kana_for_a_word_is_not():
    assert list(outcomes("ja", "そのことが好き", "その琴が好き")) == [
        (False, {"homophone"}),
        (False, set()),
    ]


@pytest.mark.parametrize(("language", "one", "other"), SAME)
def test_the_spellings_that_they_resemble_are_still_forgiven(language, one, other):
    assert list(outcomes(language, one, other)) == [(False, set())] * 2


@pytest.mark.parametrize("profile", ["fair", "plain"])
@pytest.mark.parametrize(("language", "one", "other"), DECIMAL_COMMAS + LOST_SIGNS)
def test_a_decimal_mark_or_a_sign_is_never_dropped(language, one, other, profile):
    assert all(is_error for is_error, _ in outcomes(language, one, other, profile))


@pytest.mark.parametrize("profile", ["fair", "plain"])
@pytest.mark.parametrize(("language", "one", "other"), GROUPED_DIGITS)
def test_digits_are_grouped_as_their_language_groups_them(language, one, other, profile):
    assert list(outcomes(language, one, other, profile)) == [(False, set())] * 2


@pytest.mark.parametrize("profile", ["fair", "plain"])
def test_separators_follow_the_language_in_another_unit_too(profile):
    def errors(reference):
        return score(reference, "2750", language="de", profile=profile, unit="char").total.errors

    assert (errors("2.750"), errors("2,750")) == (0, 1)


@pytest.mark.parametrize(
    ("language", "profile", "libraries"),
    [
        ("en", "fair", {"unicode", "num2words"}),
        ("ja", "fair", {"unicode", "sudachipy", "sudachidict"}),
        ("zh", "fair", {"unicode", "opencc"}),
        ("de", "fair", {"unicode", "babel"}),
        ("de", "plain", {"unicode", "babel"}),
        ("en", "plain", {"unicode"}),
        ("en", "whisper", {"unicode", "whisper-normalizer"}),
        ("de", "raw", set()),
    ],
)
def test_the_signature_names_the_data_that_moves_a_figure(language, profile, libraries):
    signature = score("a", "b", language=language, profile=profile).signature
    known = "unicode num2words sudachipy sudachidict opencc babel whisper-normalizer".split()
    assert {name for name in known if name in signature} == libraries


@pytest.mark.parametrize(("name", "topic"), [("pairs.tsv", None), ("traps.tsv", "hidden")])
def test_the_labelled_cases_hold(corpora, name, topic):
    with (corpora / "cases" / name).open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    chosen = [row for row in rows if row.get("topic") == topic]
    assert chosen
    for row in chosen:
        is_error, flags = next(outcomes(row["language"], row["reference"], row["hypothesis"]))
        assert is_error == (row["verdict"] == "error"), row
        assert not flags if row["flag"] == "none" else row["flag"] in {*flags, ""}, row
