"""Pastes and Word files, as word processors make them."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from matches.stories.prose.document import paragraphs_in
from matches.stories.prose.reading import read
from tests.support.pictures import picture_bytes

CLIPBOARD = Path(__file__).parents[3] / "data" / "pastes" / "clipboard"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    f'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:r="{_OFFICE}"'
)


def marked(text, kind):
    """The stretches that readers see with that kind of mark."""
    runs = (run for paragraph in paragraphs_in(read(text)[0]) for run in paragraph.runs)
    return [run.text.strip() for run in runs if kind in dict(run.marks) and run.text.strip()]


def embedded(colour="red"):
    content = b64encode(picture_bytes("PNG", colour=colour)).decode()
    return f'<img alt="The belt" src="data:image/png;base64,{content}">'


def long_promo():
    """From Google Docs: 20 passages each in bold, italics and colour, a link and a picture."""
    looks = ("font-weight:700", "font-style:italic", "color:#cc0000")
    span = '<span style="color:#000000;font-weight:400;white-space:pre-wrap;{}">{}</span>'.format
    lines = (span("", "I say ") + span(looks[n % 3], f"passage {n}, ") for n in range(60))
    link = f'<a href="https://example.org/card">{span("color:#1155cc", "the card")}</a>'
    paragraphs = "<br>".join(f'<p dir="ltr">{line}</p>' for line in (*lines, link, embedded()))
    return f'<b style="font-weight:normal;" id="docs-internal-guid-1">{paragraphs}</b>'


def run(words, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{words}</w:t></w:r>'


def paragraph(runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def word_file(body, **parts):
    """Each of `parts`, such as `styles`, is the XML inside that part's root."""
    link = f'<Relationship Id="{{0}}" Type="{_OFFICE}/{{0}}" Target="{{1}}" {{2}}/>'.format
    links = [link(name, f"{name}.xml", "") for name in parts]
    links += link("image", "belt.png", "")
    links += link("hyperlink", "https://example.org/card", 'TargetMode="External"')
    related = f'<Relationships xmlns="{_PACKAGE}/relationships">{{}}</Relationships>'.format
    main = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as package:
        package.writestr(
            "[Content_Types].xml",
            f'<Types xmlns="{_PACKAGE}/content-types">'
            '<Default Extension="xml" ContentType="application/xml"/>'
            '<Default Extension="png" ContentType="image/png"/>'
            f'<Override PartName="/word/document.xml" ContentType="{main}"/></Types>',
        )
        package.writestr("_rels/.rels", related(link("officeDocument", "word/document.xml", "")))
        package.writestr("word/_rels/document.xml.rels", related("".join(links)))
        package.writestr("word/belt.png", picture_bytes("PNG"))
        for name, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            package.writestr(f"word/{name}.xml", f"<w:{name} {_NAMESPACES}>{xml}</w:{name}>")
    return file.getvalue()
