import pytest

from capgauge.errors import InputError


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_tracked_changes_are_accepted(document, docx):
    deleted = "<w:del><w:r><w:delText>always </w:delText></w:r></w:del>"
    body = f"<w:p>{run('we ')}{deleted}<w:ins>{run('never ')}</w:ins>{run('stir')}</w:p>"
    assert document("a.docx", docx(body)).text == "we never stir"


def test_breaks_tables_fields_and_ruby(document, docx):
    ruby = f"<w:ruby><w:rt>{run('あめ')}</w:rt><w:rubyBase>{run('雨')}</w:rubyBase></w:ruby>"
    body = (
        f"<w:p>{run('one')}<w:r><w:br/></w:r>{run('two')}<w:r><w:cr/></w:r>{run('three')}</w:p>"
        f"<w:tbl><w:tr><w:tc><w:p><w:r>{ruby}</w:r></w:p></w:tc></w:tr></w:tbl>"
        f'<w:p><w:fldSimple w:instr="X">{run("four")}</w:fldSimple></w:p>'
    )
    assert document("a.docx", docx(body)).text == "one\ntwo\nthree\n\n雨\n\nfour"


def test_paragraphs_as_lines(texts, docx):
    content = docx(f"<w:p>{run('a')}</w:p><w:p/><w:p>{run('b')}</w:p>")
    assert texts("a.docx", content, lines=True) == {"1": "a", "2": "", "3": "b"}


def test_refusals(document, docx):
    for content, message in [
        (docx(" " * 20_000_000), "unpacks to over"),
        (docx("<w:p/>", '<!DOCTYPE d [<!ENTITY a "a">]>'), "entities"),
        (docx("<w:p>"), "damaged Word"),
        (docx("<w:p/>")[:60], "damaged zip"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as .docx"),
        ("plain words", "damaged Word"),
    ]:
        with pytest.raises(InputError, match=message):
            document("a.docx", content)
