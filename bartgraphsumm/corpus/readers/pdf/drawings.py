"""What a page draws besides letters: rules, boxes, grounds and pictures."""

from collections.abc import Iterable, Iterator, Sequence
from ctypes import addressof, c_float, c_int, c_uint
from functools import reduce
from typing import Any, NamedTuple

from pypdfium2 import PdfMatrix
from pypdfium2 import raw as pdfium

from bartgraphsumm.corpus.readers.pdf.pages import Area, Shape, View

# A page with more is a map or a dense plot, and is taken for one picture.
_MOST_SHAPES = 5000
_DEEPEST_NESTING = 15
_CORNERS_OF_FRAME = range(4, 7)
# In points.
THICKEST_RULE = 3
_SHORTEST_RULE = 3
_WIDEST_BREAK_IN_RULE = 1.5
_LARGEST_OUTLINE = 24


class Drawing(NamedTuple):
    """A page's shapes. By its address, each command that draws text has a layer and an area that it is clipped to."""

    shapes: list[Shape]
    texts: dict[int, tuple[int, Area]]


def drawing_of(page: Any, view: View) -> Drawing:
    shapes, texts, bounds = [], {}, [c_float() for _ in range(4)]

    def unnested(objects: Iterable[Any], matrix: Any, outer: Area, depth: int) -> Iterator[tuple[Any, int, Any, Area]]:
        """Each object in the order of drawing, with its kind, the matrix that places it on the page, and its clip."""
        for drawn in objects:
            kind = pdfium.FPDFPageObj_GetType(drawn)
            clips = _clips(drawn) if kind in (pdfium.FPDF_PAGEOBJ_FORM, pdfium.FPDF_PAGEOBJ_TEXT) else ()
            clip = reduce(Area.overlap, (view.area_of(*matrix.on_rect(*box)) for box in clips), outer)
            if kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_NESTING:
                own_matrix = pdfium.FS_MATRIX()
                pdfium.FPDFPageObj_GetMatrix(drawn, own_matrix)
                parts = (pdfium.FPDFFormObj_GetObject(drawn, n) for n in range(pdfium.FPDFFormObj_CountObjects(drawn)))
                yield from unnested(parts, PdfMatrix.from_raw(own_matrix).multiply(matrix), clip, depth + 1)
            else:
                yield drawn, kind, matrix, clip

    objects = (pdfium.FPDFPage_GetObject(page, number) for number in range(pdfium.FPDFPage_CountObjects(page)))
    for layer, (drawn, kind, matrix, clip) in enumerate(unnested(objects, PdfMatrix(), view.area, 0)):
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            texts[addressof(drawn.contents)] = layer, clip
        elif pdfium.FPDFPageObj_GetBounds(drawn, *bounds):
            area = view.area_of(*matrix.on_rect(*(bound.value for bound in bounds)))
            shape = Shape(area, layer, is_picture=kind == pdfium.FPDF_PAGEOBJ_IMAGE)
            shapes.append(_as_path(shape, drawn) if kind == pdfium.FPDF_PAGEOBJ_PATH else shape)
        if len(shapes) == _MOST_SHAPES:
            return Drawing([Shape(view.area, is_picture=True)], {})
    return Drawing([shape for shape in shapes if view.area.meets(shape.area)], texts)


def rules_in(shapes: Sequence[Shape]) -> tuple[list[Area], list[Area]]:
    """The level lines from the top down, and the upright ones from the left. Those drawn in parts are whole."""
    areas = [shape.area for shape in shapes if shape.is_stroked or shape.is_ground]
    # PDFium makes a stroke twice as thick as it is.
    strokes = (shape.area for shape in shapes if shape.is_stroked and not shape.is_closed)
    areas += [area.grown(-THICKEST_RULE / 2) for area in strokes if min(area.width, area.height) > THICKEST_RULE]
    # Some programs draw a table as a frame around each cell.
    for left, top, right, bottom in (shape.area for shape in shapes if shape.is_stroked and shape.is_closed):
        if right - left > _LARGEST_OUTLINE:
            areas += [Area(left, y, right, y) for y in (top, bottom)] + [Area(x, top, x, bottom) for x in (left, right)]
    return _level_rules(areas), [_mirrored(rule) for rule in _level_rules(map(_mirrored, areas))]


def fill_of(drawn: Any) -> tuple[float, float]:
    """How light an object looks on white paper and how opaque it is, each from 0 to 1."""
    colour = [c_uint() for _ in "rgba"]
    if not pdfium.FPDFPageObj_GetFillColor(drawn, *colour):
        return 0, 1
    red, green, blue, opacity = (part.value / 255 for part in colour)
    return 1 - opacity * (1 - (red + green + blue) / 3), opacity


def _clips(drawn: Any) -> Iterator[tuple[float, float, float, float]]:
    """The box of each frame that cuts an object off."""
    clip = pdfium.FPDFPageObj_GetClipPath(drawn)
    for path in range(pdfium.FPDFClipPath_CountPaths(clip)):
        count = pdfium.FPDFClipPath_CountPathSegments(clip, path)
        if count in _CORNERS_OF_FRAME:
            xs, ys = zip(*(_end(pdfium.FPDFClipPath_GetPathSegment(clip, path, n)) for n in range(count)), strict=True)
            yield min(xs), min(ys), max(xs), max(ys)


def _as_path(shape: Shape, path: Any) -> Shape:
    is_filled, is_stroked = c_int(), c_int()
    pdfium.FPDFPath_GetDrawMode(path, is_filled, is_stroked)
    start, end = (_end(pdfium.FPDFPath_GetPathSegment(path, n)) for n in (0, pdfium.FPDFPath_CountSegments(path) - 1))
    return Shape(shape.area, shape.layer, fill_of(path)[0], bool(is_filled), bool(is_stroked), start == end)


def _end(segment: Any) -> tuple[float, float]:
    x, y = c_float(), c_float()
    pdfium.FPDFPathSegment_GetPoint(segment, x, y)
    return x.value, y.value


def _level_rules(areas: Iterable[Area]) -> list[Area]:
    thin = [area for area in areas if area.height <= THICKEST_RULE and area.width > max(_SHORTEST_RULE, area.height)]
    rules: list[Area] = []
    for area in sorted(thin, key=lambda area: (round(area.middle[1]), area.left)):
        if rules and rules[-1].grown(_WIDEST_BREAK_IN_RULE).meets(area):
            rules[-1] = rules[-1].union(area)
        else:
            rules.append(area)
    return rules


def _mirrored(area: Area) -> Area:
    return Area(area.top, area.left, area.bottom, area.right)
