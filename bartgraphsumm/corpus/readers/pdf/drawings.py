"""What a page draws besides letters: rules, boxes, grounds and pictures."""

from collections.abc import Iterable, Iterator, Sequence
from ctypes import addressof, c_float, c_int, c_uint
from typing import Any, NamedTuple

from bartgraphsumm.corpus.readers.pdf.pages import Area, Shape, View

# A page with more is a map or a dense plot, and is taken for one picture.
_MOST_SHAPES = 5000
_DEEPEST_NESTING = 15
# In points.
THICKEST_RULE = 3
_SHORTEST_RULE = 3
_WIDEST_BREAK_IN_RULE = 1.5
_LARGEST_OUTLINE = 24


class Drawing(NamedTuple):
    """A page's shapes, and the layer of each command that draws text, by its address."""

    shapes: list[Shape]
    layers: dict[int, int]


def drawing_of(page: Any, view: View) -> Drawing:
    from pypdfium2 import PdfMatrix
    from pypdfium2 import raw as pdfium

    objects = (pdfium.FPDFPage_GetObject(page, number) for number in range(pdfium.FPDFPage_CountObjects(page)))
    shapes, layers, bounds = [], {}, [c_float() for _ in range(4)]
    for layer, (drawn, kind, matrix) in enumerate(_unnested(objects, PdfMatrix(), 0)):
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            layers[addressof(drawn.contents)] = layer
        elif pdfium.FPDFPageObj_GetBounds(drawn, *bounds):
            area = view.area_of(*matrix.on_rect(*(bound.value for bound in bounds)))
            shape = Shape(area, layer, is_picture=kind == pdfium.FPDF_PAGEOBJ_IMAGE)
            shapes.append(_as_path(shape, drawn) if kind == pdfium.FPDF_PAGEOBJ_PATH else shape)
        if len(shapes) == _MOST_SHAPES:
            return Drawing([Shape(view.area, is_picture=True)], {})
    return Drawing([shape for shape in shapes if view.area.meets(shape.area)], layers)


def rules_in(shapes: Sequence[Shape]) -> tuple[list[Area], list[Area]]:
    """The level lines from the top down, and the upright ones from the left. Those drawn in parts are whole."""
    areas = [shape.area for shape in shapes if shape.is_stroked or shape.is_ground]
    # Some programs draw a table as a frame around each cell.
    for left, top, right, bottom in (shape.area for shape in shapes if shape.is_stroked and shape.is_closed):
        if right - left > _LARGEST_OUTLINE:
            areas += [Area(left, y, right, y) for y in (top, bottom)] + [Area(x, top, x, bottom) for x in (left, right)]
    return _level_rules(areas), [_mirrored(rule) for rule in _level_rules(map(_mirrored, areas))]


def fill_of(drawn: Any) -> tuple[float, float]:
    """How light an object looks on white paper and how opaque it is, each from 0 to 1."""
    from pypdfium2.raw import FPDFPageObj_GetFillColor

    colour = [c_uint() for _ in "rgba"]
    if not FPDFPageObj_GetFillColor(drawn, *colour):
        return 0, 1
    red, green, blue, opacity = (part.value / 255 for part in colour)
    return 1 - opacity * (1 - (red + green + blue) / 3), opacity


def _unnested(objects: Iterable[Any], matrix: Any, depth: int) -> Iterator[tuple[Any, int, Any]]:
    """Each object in the order of drawing, with its kind and the matrix that places it on the page."""
    from pypdfium2 import PdfMatrix
    from pypdfium2 import raw as pdfium

    own_matrix = pdfium.FS_MATRIX()
    for drawn in objects:
        kind = pdfium.FPDFPageObj_GetType(drawn)
        if kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_NESTING:
            pdfium.FPDFPageObj_GetMatrix(drawn, own_matrix)
            parts = (pdfium.FPDFFormObj_GetObject(drawn, n) for n in range(pdfium.FPDFFormObj_CountObjects(drawn)))
            yield from _unnested(parts, PdfMatrix.from_raw(own_matrix).multiply(matrix), depth + 1)
        else:
            yield drawn, kind, matrix


def _as_path(shape: Shape, path: Any) -> Shape:
    from pypdfium2 import raw as pdfium

    is_filled, is_stroked = c_int(), c_int()
    pdfium.FPDFPath_GetDrawMode(path, is_filled, is_stroked)
    ends = []
    for number in (0, pdfium.FPDFPath_CountSegments(path) - 1):
        x, y = c_float(), c_float()
        pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFPath_GetPathSegment(path, number), x, y)
        ends.append((x.value, y.value))
    return Shape(shape.area, shape.layer, fill_of(path)[0], bool(is_filled), bool(is_stroked), ends[0] == ends[1])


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
