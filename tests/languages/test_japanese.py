import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from capgauge.languages import language_for
from capgauge.languages.working import Working
from capgauge.scoring import Counts, aligner, score

JAPANESE = language_for("ja")


def pairs(text):
    return [tuple(pair.split("|")) for pair in text.split()]


def item(reference, hypothesis):
    return score(reference, hypothesis, language="ja").items[0]


def flags(reference, hypothesis):
    return {flag.kind for flag in item(reference, hypothesis).flags}


def judged(reference, hypothesis):
    ref, hyp = (Working(text, JAPANESE.splitter) for text in (reference, hypothesis))
    mismatches = aligner.mismatches(aligner.align(ref.tokens, hyp.tokens, "fewest"))
    return ref, hyp, JAPANESE.judge(ref, hyp, mismatches)


SAME = pairs(
    """
    皆さん|みなさん 私は明日行きます|わたしはあした行きます 今日|こんにち 日本|にっぽん
    着物の帯|きもののおび 夜に吹く|よるにふく 何人いる|なんにんいる 町中|まちじゅう
    申し込み|申込 取り扱い|取扱い 行う|行なう 子供|子ども 分かる|解る 卵|玉子 髙橋さん|高橋さん
    時々|ときどき 時々|時時 人々|人びと いすゞ|いすず こゝろ|こころ
    りんご|リンゴ ヴァイオリン|バイオリン ラヴ|ラブ 鼻血|はなじ 続く|つずく
    コーヒー|こうひい 東京|とーきょー 先生|せんせー そうだなぁ|そうだなあ
    すご〜い|すごーい ね〜|ねー 爆買い|ばくがい 偵伺|ていし 一飯|いっぱん
    コンピューター|コンピュータ サーバー|サーバ ウィスキー|ウイスキー
    私は行く|わたしわ行く こんにちは|こんにちわ 学校へ行く|学校え行く 本を読む|本お読む
    NHK|エヌエイチケー AIの話|エーアイの話 Google|グーグル Q&A|キューアンドエー 3D|スリーディー
    3本|さんぼん 1本|いっぽん 6匹|ろっぴき 10回|じっかい 100本|ひゃっぽん 4人|よにん 2人|ふたり
    11人|じゅういちにん 3つ|みっつ 20歳|はたち 4月1日|しがつついたち 14日|じゅうよっか 9時|くじ
    1か月|一ヶ月 3ケ月|三箇月 一人一人|1人1人 第1回|第一回 数十人|数10人 三十分|30分
    3.14|さんてんいちよん 0.5|零点五 1万2000円|12,000円 1.5万人|1万5千人 二〇二四年|2024年
    1兆円|いっちょうえん 1000万|いっせんまん 一千億九万|100000090000
    50%|五十パーセント 5kg|5キロ 30℃|30度 5m²|5平方メートル ¥500|500円 $20|二十ドル
    3:30に|3時30分に 3:30に|三時半に 10:00から|10時から 3時05分|3時5分 2024/5/3|2024年5月3日
    1/2|二分の一 5/3|五月三日 3〜4人|3から4人 3〜4人|三、四人 二三日|2、3日 -5度|マイナス五度
    090-1234-5678|09012345678 090-1234|ゼロキュウゼロのいちにさんよん
    """
)
MISHEARD = pairs(
    """
    ビール|ビル おばさん|おばあさん きて|きって スター|スタ ファン|ふあん はし|わし すごい|すごーい
    びょういん|びよういん 二日|ふつに 彼女|かれじょ 知る|ちる 無理|なり AI|AE
    十二|二 1.5|15 -5|5 3〜4|34 3-4|34 3、4人|34人 二、三人|23人 二十|210 007|7 10²|102 1.5|1.05
    4日|ようか 8日|よっか 7時|いちじ 1/2|2/1 3:30|3:13 5kg|5km $5|¥5 50%|50
    """
)
FLAGGED = {
    "negation": pairs(
        """行けない|行けた 行きます|行きません 知らん|知る お金がない|お金がある するな|する
        可能です|不可能です 無料です|有料です はい|いいえ しなければ|すれば
        非常識な人|常識な人 食べられへん|食べられる"""
    ),
    "number": pairs(
        """十二時|二時 1.5倍|15倍 -5度|5度 3〜4人|34人 二人|三人 3時半|3時 数万人|数億人
        100円|100万円 5g|6グラム 3人|よにん"""
    ),
    "unit": pairs("5グラム|5キロ 5分|5秒 三人|三年 5kg|5km $5|5円 5%|5ポイント 3割|3倍"),
    "name": pairs("田中さんが来た|中田さんが来た 東京へ行く|京都へ行く"),
    "homophone": pairs("機械|機会 橋を渡る|箸を渡る 変える|帰る 5時|誤字 right|light"),
    None: pairs("行かない|行かず 一緒に|一生に 危ない|危うい 未来|将来 いいですな|いいです"),
}

WORDS = """私 は 明日 あした 行か ない 東京 とうきょう ヴァ イオリン ー っ 々 ゝ ヶ
一 十 万 二 〇 点 3 0 12 . , - ~ 〜 : / ¥ %
人 日 本 kg a 𠮷 、 。 ・ ² ㍿ é ヴ ゔ ゃ 兆 億 千 00 ٣ ½ ①"""
texts = st.lists(st.sampled_from(WORDS.split()), max_size=14).map("".join)


@pytest.mark.parametrize(("first", "second"), SAME)
def test_another_spelling_is_no_error_and_raises_no_flag(first, second):
    for scored in (item(first, second), item(second, first)):
        assert (scored.counts.errors, list(scored.flags)) == (0, [])


@pytest.mark.parametrize(("first", "second"), MISHEARD)
def test_other_speech_is_never_forgiven(first, second):
    assert item(first, second).counts.errors
    assert item(second, first).counts.errors


@pytest.mark.parametrize(
    ("kind", "first", "second"), [(kind, *pair) for kind in FLAGGED for pair in FLAGGED[kind]]
)
def test_a_change_raises_its_flag_and_no_other(kind, first, second):
    assert flags(first, second) == flags(second, first) == {kind} - {None}


@pytest.mark.parametrize(
    ("reference", "hypothesis", "errors", "n"),
    [
        ("ビールが見える", "ビルが見える", 1, 7),
        ("十二時", "2時", 3, 5),
        ("東京は", "とーきょーが", 1, 6),
        ("明日は", "あしたが", 1, 3),
        ("機械", "機会", 0, 3),
        ("qwrtyです", "qwrtです", 1, 7),
    ],
)
def test_errors_are_counted_in_the_reading(reference, hypothesis, errors, n):
    counts = item(reference, hypothesis).counts
    assert (counts.errors, counts.n) == (errors, n)


def test_differences_are_single_words():
    ref, hyp, differences = judged("今日は新しい機械を買った", "きょうはあたらしい機会を売った")
    assert [(ref.tokens[a:b], hyp.tokens[c:d], kind) for (a, b, c, d), kind, *_ in differences] == [
        ("今日", "きょう", "spelling"),
        ("新しい", "あたらしい", "spelling"),
        ("機械", "機会", "homophone"),
        ("買っ", "売っ", "misheard"),
    ]


@given(texts, texts)
def test_differences_account_for_all_of_both_texts(reference, hypothesis):
    ref, hyp, differences = judged(reference, hypothesis)
    sizes = JAPANESE.sizes(ref)
    assert len(sizes) == len(ref.tokens)
    assert sum(sizes) == JAPANESE.size(ref)
    ref_done = hyp_done = 0
    for (ref_start, ref_end, hyp_start, hyp_end), kind, sounds, _ in differences:
        assert ref_done <= ref_start <= ref_end and hyp_done <= hyp_start <= hyp_end
        assert ref.tokens[ref_done:ref_start] == hyp.tokens[hyp_done:hyp_start]
        assert ref.tokens[ref_start:ref_end] != hyp.tokens[hyp_start:hyp_end]
        if kind == "misheard":
            assert len(sounds[0]) == sum(sizes[ref_start:ref_end])
        ref_done, hyp_done = ref_end, hyp_end
    assert ref.tokens[ref_done:] == hyp.tokens[hyp_done:]


odd_texts = st.lists(
    st.one_of(
        texts, st.text(max_size=3), st.sampled_from(["9" * 400, "九" * 40, "\ud800", "😀", " "])
    ),
    max_size=4,
).map("".join)


@settings(max_examples=400)
@given(odd_texts, odd_texts)
def test_any_text_can_be_aligned_and_flagged(reference, hypothesis):
    for scored in score(reference, hypothesis, language="ja").items:
        assert sum((stretch.counts for stretch in scored.alignment), Counts()) == scored.counts
        assert all(flag.reference in reference for flag in scored.flags)


@given(texts)
def test_against_nothing_every_sound_is_an_error(text):
    ref, _, differences = judged(text, "")
    assert sum(len(difference.sounds[0]) for difference in differences) == JAPANESE.size(ref)


@given(st.integers(0, 30), st.sampled_from(["\n", "\n\n", " ", "\u3000"]))
def test_wrapping_a_line_does_not_change_n(place, gap):
    text = "今日は、二十三人の学生が1200円のヴァイオリンを買った。"
    assert item(text[:place] + gap + text[place:], "今日").counts.n == item(text, text).counts.n


@given(
    st.integers(0, 10**13), st.integers(0, 10**13), st.sampled_from(["", "人", "日", "分", "円"])
)
def test_two_values_are_never_the_same(first, second, counter):
    assert bool(item(f"{first}{counter}", f"{second}{counter}").counts.errors) == (first != second)


@pytest.mark.parametrize("phrase", ["皆さんと考えたい", "ア", "7", "一", "a", "𠮷"])
def test_a_text_may_be_longer_than_sudachi_takes(phrase):
    text = phrase * (52_000 // len(phrase.encode()))
    assert 0 < item(text, text + "ね").counts.errors == 1


def test_a_long_text_is_read_as_its_sentences_are():
    sentence = "今日は皆さんと、七年前の話を考えたい。"
    counts = item(sentence * 300, "きょうはみなさんと7年前の話を考えたい" * 300).counts
    assert (counts.errors, counts.n) == (0, 300 * item(sentence, sentence).counts.n)


def test_threads_agree():
    references, hypotheses = zip(*(SAME + MISHEARD), strict=True)

    def total(_):
        return score(references, hypotheses, language="ja").total

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(total, range(4))) == {total(None)}


def test_the_dictionary_is_named_without_being_loaded():
    code = (
        "import sys; from capgauge.scoring.profiles import Rules;"
        "print(Rules('fair', 'ja', None, 'fewest').signature(), 'sudachipy' in sys.modules)"
    )
    name, loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "sudachipy-" in name and "sudachidict-small-" in name
    assert loaded == "False"
