"""Laying out a design."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO

from django.core.files.storage import default_storage
from PIL import Image

from matches.posters.canvas import GOLD, INK, Box, Canvas
from matches.posters.designs import SMALL, TALL, Bout, Design, Figure
from matches.posters.lettering import capitals, fitted


def draw(design: Design) -> bytes:
    """A JPEG, which every forum and chat shows."""
    if design.size != SMALL:
        return _jpeg(_laid_out(design))
    image = _laid_out(replace(design, size=TALL))
    image.thumbnail(SMALL)
    return _jpeg(image)


def _laid_out(design: Design) -> Image.Image:
    canvas = Canvas(design)
    if design.upload and design.size == TALL:
        return _uploaded(design.upload, canvas)
    if design.upload:
        canvas.light(0.5)
        canvas.picture(design.upload, Box(0, 0, *design.size))
    elif design.size == TALL:
        _poster(canvas, design)
    elif design.bouts:
        _graphic(canvas, design)
    else:
        _name_plate(canvas, design)
    return canvas.image


def _jpeg(image: Image.Image) -> bytes:
    image.save(file := BytesIO(), "JPEG", quality=80, subsampling=0, optimize=True)
    return file.getvalue()


def _uploaded(path: str, canvas: Canvas) -> Image.Image:
    """In its own shape."""
    with default_storage.open(path) as file:
        upload = Image.open(file, formats=["WEBP"]).convert("RGBA")
    flat = canvas.image.resize(upload.size)
    flat.paste(upload, mask=upload)
    return flat


def _name_plate(canvas: Canvas, design: Design) -> None:
    canvas.light(0.4)
    mark, name, line = Box(80, 60, 1040, 520).rows(24, 20, 8)
    if not _mark(canvas, design, mark.middle(220, 220)):
        name, line = Box(80, 130, 1040, 370).rows(3, 1)
    canvas.write(design.title or design.league, name, 150)
    canvas.write(design.subtitle, line, 36, canvas.accent)


def _graphic(canvas: Canvas, design: Design) -> None:
    canvas.light(0.5)
    canvas.fill(Box(0, 8, 1200, 104), INK, 150)
    _league(canvas, design, Box(30, 26, 400, 68), is_centred=False)
    heading = Box(460, 16, 710, 90)
    name, line = heading.rows(2, 1) if design.subtitle else (heading, heading)
    canvas.write(design.title, name, 56, is_ranged_right=True)
    canvas.write(design.subtitle, line, 22, canvas.accent, is_ranged_right=True)
    _feature(canvas, design.bouts[0], Box(40, 120, 1120, 494))


def _poster(canvas: Canvas, design: Design) -> None:
    undercard = design.bouts[1:]
    across = 2 if len(undercard) <= 4 else 3
    down = -(-len(undercard) // across)
    depth = (0, 270, 440, 510, 560)[down]
    head, main, rest = Box(40, 36, 1000, 1270).rows(
        280 if down else 400, (990 if down else 870) - depth, depth
    )
    canvas.light((main.top + main.height / 2) / TALL[1])
    league, name, line = head.rows(72, head.height - 122, 50)
    _league(canvas, design, league, is_centred=True)
    if not design.subtitle:
        name = name._replace(height=name.height + line.height)
    canvas.write(design.title, name, 190)
    canvas.write(design.subtitle, line, 32, canvas.accent)
    if not design.bouts:
        canvas.write("Card to come", main, 80)
        return
    # Two faces can't grow to fill a tall stage, but a crowd can.
    stage = main.middle(main.width, min(main.height - 16, 900 if design.bouts[0].is_crowd else 640))
    _feature(canvas, design.bouts[0], stage, "Main event" if undercard else "")
    if undercard:
        canvas.fill(Box(0, rest.top, TALL[0], TALL[1] - 8 - rest.top), INK, 150)
        cells = rest._replace(top=rest.top + 14).grid(
            len(undercard), across, rest.width / across, (rest.height - 14) / down
        )
        for bout, cell in zip(undercard, cells, strict=True):
            _supporting(canvas, bout, cell.middle(cell.width - 24, cell.height - 10))
    if design.left_off:
        canvas.write(f"And {design.left_off} more", Box(40, 1312, 1000, 28), 22, canvas.accent)


def _mark(canvas: Canvas, design: Design, box: Box) -> bool:
    if canvas.picture(design.logo, box):
        return True
    if initials := capitals(design.initials):
        canvas.badge(initials, box)
    return bool(initials)


def _league(canvas: Canvas, design: Design, box: Box, *, is_centred: bool) -> None:
    room = (box.height + 16) * bool(design.logo or design.initials)
    font, lines = fitted(design.league, box.width - room, box.height, 34)
    width = max(map(font.getlength, lines), default=0) + 2
    left = box.middle(room + width, 0).left if is_centred else box.left
    _mark(canvas, design, box._replace(left=left, width=box.height))
    canvas.write(design.league, box._replace(left=left + room, width=width), font.size)


def _feature(canvas: Canvas, bout: Bout, box: Box, place_on_card: str = "") -> None:
    """Faces squaring up over their names, with any belt between them."""
    terms = " · ".join(filter(None, [place_on_card, bout.terms]))
    over, faces, names, under = box.rows(10 if terms else 3, 64, 17, 10 if bout.prizes else 1)
    canvas.write(terms, over, 34, canvas.accent)
    canvas.write(_stakes(bout), under, 38, GOLD)
    if len(bout.sides) == 2 and not bout.is_crowd:
        left, gap, right = faces.columns(39, 22, 39)
        places, gaps = [left, right], [gap]
        if bout.prizes:
            belt, gaps[0] = gap.middle(gap.width - 16, gap.height * 0.8).rows(3, 2)
            canvas.belts(bout.prizes[:2], belt)
    else:
        if bout.prizes:
            belt, faces = faces.rows(1, 4)
            canvas.belts(bout.prizes[:1], belt.middle(belt.width, belt.height - 6))
        if bout.is_crowd:
            _faces(canvas, _everyone(bout), faces)
            canvas.write(bout.title, names, 76)
            return
        places, gaps = _line_up(bout, faces)
    for gap in gaps:
        canvas.write("vs", gap.middle(gap.width * 0.8, gap.height), 100, canvas.accent)
    for side, place in zip(bout.sides, places, strict=True):
        foot = _faces(canvas, side.figures, place)
        canvas.write(side.name, place._replace(top=foot + 6, height=names.height), 60)


def _supporting(canvas: Canvas, bout: Bout, box: Box) -> None:
    faces, _, names, note = box.rows(56, 2, 28, 14)
    if bout.is_crowd:
        _faces(canvas, _everyone(bout), faces)
    else:
        natural = faces.height * (len(_everyone(bout)) + 0.5 * (len(bout.sides) - 1))
        width = min(faces.width * 0.85, natural)
        places, gaps = _line_up(bout, faces.middle(width, faces.height), 0.5)
        for side, place in zip(bout.sides, places, strict=True):
            _faces(canvas, side.figures, place)
        for gap in gaps:
            canvas.write("vs", gap.middle(gap.width * 0.7, gap.height), 34, canvas.accent)
    canvas.write(bout.title, names, min(30, names.height * 0.6))
    colour = GOLD if bout.prizes else canvas.accent
    canvas.write(" · ".join(filter(None, [_stakes(bout), bout.terms])), note, 20, colour)


def _line_up(bout: Bout, box: Box, gap: float = 0.25) -> tuple[list[Box], list[Box]]:
    """A place for each side, and the gaps between them."""
    shares = [share for side in bout.sides for share in (min(len(side.figures), 2), gap)]
    columns = box.columns(*shares[:-1])
    return columns[::2], columns[1::2]


def _faces(canvas: Canvas, figures: Sequence[Figure], box: Box) -> float:
    """In whichever grid makes them largest. Gives where it ends."""
    count = len(figures)

    def height_with(across: int) -> float:
        # A face can lose a little from each side.
        return min(box.width / across / 0.72, box.height / -(-count // across))

    across = max(range(1, count + 1), key=height_with)
    height = height_with(across)
    cells = box.grid(count, across, min(height, box.width / across), height)
    for figure, cell in zip(figures, cells, strict=True):
        canvas.face(figure, cell.middle(cell.width - height / 25, height - height / 25))
    return cells[-1].top + height


def _everyone(bout: Bout) -> list[Figure]:
    return [figure for side in bout.sides for figure in side.figures]


def _stakes(bout: Bout) -> str:
    return " · ".join(prize.name for prize in bout.prizes)
