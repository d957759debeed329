from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from docx.shared import RGBColor
from hypothesis import given, settings
from hypothesis import strategies as st

from legion.core.refusals import Refusal
from matches.stories.pasting import bounds, html, word
from matches.stories.pasting.source import source_of
from tests.matches.stories.pasting.samples import marked, paragraph, run, word_file
from tests.support.pictures import picture_bytes


def test_a_document_made_with_words_own_styles(add, writer):
    document, file = docx.Document(), BytesIO()
    document.add_heading("Night at the pier")
    line = document.add_paragraph()
    line.alignment = 1
    line.add_run("El Niño: ", style="Strong").font.color.rgb = RGBColor(200, 0, 0)
    line.add_run("2 * 3").underline = True
    for words, style in ("Ladder", "Bullet"), ("One", "Number"), ("Two", "Number"):
        document.add_paragraph(words, style=f"List {style}")
    for cell, words in zip(document.add_table(1, 2).rows[0].cells, ("Ann", "Bo"), strict=True):
        cell.text = words
    document.add_picture(BytesIO(picture_bytes("PNG")))
    document.save(file)
    added = add(file.getvalue())
    assert "1 picture came with no description" in added.notes[-1]
    assert added.text.strip().split("\n\n") == [
        "# [color=blue]Night at the pier[/color]",
        "[center][color=red][b]El Niño:[/b][/color] [u]2 \\* 3[/u][/center]",
        "- Ladder",
        "1. One\n2. Two",
        "[table]\n[tr][td]Ann[/td][td]Bo[/td][/tr]\n[/table]",
        f"![]({writer.uploads.get().get_absolute_url()})",
    ]


def test_words_in_odd_corners_are_kept_or_shown_back(add):
    def field(stage):
        return f'<w:r><w:fldChar w:fldCharType="{stage}"/></w:r>'

    box = f"<w:txbxContent>{paragraph(run('Boxed'))}</w:txbxContent>"
    code = '<w:r><w:instrText> HYPERLINK "https://example.org/old" </w:instrText></w:r>'
    body = [
        f'<w:hyperlink r:id="hyperlink">{run("New")}</w:hyperlink>',
        field("begin") + code + field("separate") + run("Old") + field("end") + run(" after"),
        f"<w:ins>{run('Added')}</w:ins><w:del><w:r><w:delText>Cut</w:delText></w:r></w:del>",
        f"<w:sdt><w:sdtContent>{run('Chosen')}</w:sdtContent></w:sdt>",
        run("Cited") + '<w:r><w:footnoteReference w:id="7"/></w:r>',
        f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>",
    ]
    content = word_file(
        "".join(map(paragraph, body)),
        footnotes=f'<w:footnote w:id="7">{paragraph(run("Small print", "<w:i/>"))}</w:footnote>',
        header=paragraph(run("Draft two")),
        comments=f"<w:comment>{paragraph(run('Too long?'))}</w:comment>",
    )
    added = add(content)
    assert added.text.split("\n\n") == [
        "[url=https://example.org/card]New[/url]",
        "[url=https://example.org/old]Old[/url] after",
        *("Added", "Chosen", "Cited\\[1]", "Boxed", "---", "[i]\\[1] Small print[/i]"),
    ]
    assert [note.rpartition(": ")[2] for note in added.notes] == ["Cut", "Draft two", "Too long?"]


def test_a_style_is_inherited_unless_a_run_turns_it_off(add):
    styles = (
        '<w:style w:styleId="A"><w:basedOn w:val="B"/><w:rPr><w:b/></w:rPr></w:style>'
        '<w:style w:styleId="B"><w:basedOn w:val="A"/><w:rPr><w:i/></w:rPr></w:style>'
    )
    body = paragraph(run("Loud ") + run("soft", '<w:b w:val="0"/>'), '<w:pStyle w:val="A"/>')
    text = add(word_file(body, styles=styles)).text
    assert (marked(text, "bold"), marked(text, "italic")) == (["Loud"], ["Loud", "soft"])


MARKS = {"bold": "<w:b/>", "italic": "<w:i/>", "underline": '<w:u w:val="single"/>'}
MARKS |= {"strike": "<w:strike/>", "colour": '<w:color w:val="00AA00"/>'}
NAMED = {"highlighting": '<w:highlight w:val="cyan"/>', "small capitals": "<w:smallCaps/>"}


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from([*MARKS, *NAMED]), unique=True), max_size=6))
def test_every_word_is_kept_and_every_mark_is_kept_or_named(runs):
    xml = (run(f"*w{n} ", "".join(map((MARKS | NAMED).get, on))) for n, on in enumerate(runs))
    page = word.as_html(word_file(paragraph("".join(xml))), bounds.Budget()).page
    reading = html.read(page, bounds.Budget())
    text = source_of(reading.blocks, {})
    assert text.count("*w") == len(runs)
    for kind in MARKS:
        expected = [f"*w{n}" for n, on in enumerate(runs) if kind in on]
        assert " ".join(marked(text, kind)).split() == expected
    for name in NAMED:
        assert (name in " ".join(reading.losses)) == any(name in on for on in runs)


def zipped(parts, compression=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", compression, compresslevel=1) as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"%PDF-1.7", "a PDF"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"\(\.doc\)"),
        (lambda: zipped({"mimetype": "application/vnd.oasis.opendocument.text"}, 0), r"\.odt"),
        (lambda: b"Just words", "isn't a Word file"),
        (lambda: word_file(paragraph(run("x")))[:-30], "damaged"),
        (lambda: word_file("", footnotes="<"), "damaged"),
        (lambda: word_file(""), "no text"),
        (lambda: zipped({"a": bytes(41 * 2**20)}), "over 40 MB"),
        (lambda: zipped({str(n): "" for n in range(2_001)}, 0), "2,000 parts"),
        (lambda: word_file("<w:p/>" * 600_001), "too much formatting"),
        (lambda: word_file(paragraph(run("x" * 200_001))), "200,000 characters"),
    ],
)
def test_a_refusal_names_its_cause(add, make, cause):
    with pytest.raises(Refusal, match=cause):
        add(make())


def test_a_newcomer_can_read_a_word_file_with_no_script(client, writer):
    client.force_login(writer)
    content = word_file(paragraph(run("&lt;Loud&gt;", '<w:b/><w:highlight w:val="red"/>')))
    page = client.post("/writing/convert/", {"document": SimpleUploadedFile("a.docx", content)})
    assert "[b]&lt;Loud&gt;[/b]</textarea>" in page.text
    assert "highlighting" in page.text
    page = client.post("/writing/convert/", {"document": SimpleUploadedFile("a.docx", b"%PDF-")})
    assert "a PDF" in page.text
