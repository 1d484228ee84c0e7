import pytest
import xlsxwriter

from capgauge.audit.tiktok.link_files import gather_inputs, inputs_in, read_inputs
from capgauge.audit.tiktok.links import classify
from capgauge.audit.tiktok.rows import NoCaptionsError
from capgauge.errors import InputError

ID = "7301234567890123451"
ONE, TWO = f"https://www.tiktok.com/@a.b_c/video/{ID}?lang=ja&x=1", "https://vt.tiktok.com/ZSe4F/"


@pytest.mark.parametrize(
    "text",
    [
        ONE,
        ID,
        f" '{ID} ",
        "７３０１２３４５６７８９０１２３４５１",
        f"tiktok.com/@a/video/{ID}/",
        f"HTTP://WWW.TIKTOK.COM/@A/VIDEO/{ID}#top",
        f"https://m.tiktok.com/v/{ID}.html",
        f"https://www.tiktok.com/embed/v2/{ID}",
        f"https://www.tiktokv.com/share/video/{ID}/",
        f"https://www.tiktok.com/%40a/video/{ID}",
        f"見てねhttps://www.tiktok.com/@a/video/{ID}。おすすめ",
        f"Look (https://www.tiktok.com/@a/video/{ID}), and https://example.com too.",
    ],
)
def test_ways_to_name_a_video(text):
    assert classify(text) == (f"https://www.tiktok.com/@_/video/{ID}", ID)


@pytest.mark.parametrize(
    ("text", "url"),
    [(f"{TWO}?k=1.", TWO), ("tiktok.com/t/ZTRC5", "https://www.tiktok.com/t/ZTRC5/")],
)
def test_short_links(text, url):
    assert classify(text) == (url, None)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("", "invalid_input"),
        ("12345", "invalid_input"),
        ("7.30123E+18", "invalid_input"),
        ("7301234567890120000", "invalid_input"),
        ("https:///video", "invalid_input"),
        ("x" * 5000, "invalid_input"),
        (f"https://tiktok.com.example.com/@a/video/{ID}", "not_tiktok"),
        (f"https://www.tiktok.com@example.com/@a/video/{ID}", "not_tiktok"),
        (f"https://mytiktok.com/@a/video/{ID}", "not_tiktok"),
        (f"https://example.com/?next={ONE}", "not_tiktok"),
        (f"https://www.douyin.com/video/{ID}", "not_tiktok"),
        (f"https://www.tiktok.com/music/song-{ID}", "unsupported_url"),
        (f"https://www.tiktok.com/@a/photo/{ID}", "unsupported_url"),
        (f"https://www.tiktok.com/@a/video/{ID}x", "unsupported_url"),
        ("https://www.tiktok.com/search?q=cats", "unsupported_url"),
    ],
)
def test_what_names_no_video(text, status):
    with pytest.raises(NoCaptionsError) as refusal:
        classify(text)
    assert refusal.value.status == status


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.txt", f"{ONE}\r\n\r\n{TWO}", "utf-8-sig"),
        ("a.txt", f"My study\nLinks:\n-----\n1. {ONE}\n# later\n2. Watch! {TWO} #fyp", "utf-16"),
        ("a.txt", f"動画のリンク\n「{ONE}」を見てね。\nこちらもどうぞ{TWO}です", "cp932"),
        ("a.txt", f"{ONE}, {TWO}", "utf-8"),
        ("a.txt", f"{ONE}{TWO}", "utf-8"),
        ("a.csv", f'no,videoUrl,note\n1,{ONE},"two\nlines"\n,,\n2,{TWO},\n', "utf-8"),
        ("a.csv", f"sep=;\nURL;Bemerkung\n{ONE};schön\n{TWO};größer\n", "cp1252"),
        ("a.csv", f'{ONE},"unclosed\n{TWO},fine\n', "utf-8"),
        ("a.tsv", f"id\tauthor\tlink\n{ID}\ttiktok.com/@a\t{ONE}\n\t\t{TWO}\n", "utf-8"),
    ],
)
def test_a_list_as_people_save_it(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_inputs(tmp_path / name) == [ONE, TWO]


@pytest.mark.parametrize("top", [[], [["Spring sample"], [], ["Link", "Note"]]])
def test_a_workbook_with_or_without_a_header(tmp_path, top):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as workbook:
        workbook.add_worksheet("Read me").write(0, 0, "Collected in spring")
        sheet = workbook.add_worksheet()
        for number, row in enumerate([*top, [ONE], [], [TWO, "funny"], [float(ID)]]):
            sheet.write_row(number, 1, row)
    assert read_inputs(tmp_path / "a.xlsx") == [ONE, TWO, "7.30123456789012E+18"]


def test_mistakes_and_repeats_stay_inputs():
    assert inputs_in(f"htps oops\n{ONE}\nlost link\n{ONE}") == ["htps oops", ONE, "lost link", ONE]


def test_arguments_and_files_mix(tmp_path):
    (tmp_path / "links").write_text(TWO, encoding="utf-8")
    long = f"{ONE}&pad={'x' * 400}.txt"
    assert gather_inputs([ID, str(tmp_path / "links"), long]) == [ID, TWO, long]


def test_the_wrong_file_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text("Dear diary", encoding="utf-8")
    with pytest.raises(InputError, match="no link to a TikTok video"):
        read_inputs(tmp_path / "a.txt")
