"""What was added to a page: the entries of a form, comments, and marks that strike words out."""

from collections.abc import Callable, Iterator
from ctypes import POINTER, cast, create_string_buffer
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pypdfium2 import raw as pdfium

from bartgraphsumm.corpus.readers.pdf.pages import Area, View
from bartgraphsumm_english.words import one_line


class Field(NamedTuple):
    """A form's field, and what is filled in. A box reads ☐ or ☑."""

    area: Area
    text: str


@dataclass(frozen=True)
class Annotations:
    fields: list[Field] = field(default_factory=list)
    strikes: list[Area] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    overlays: list[Area] = field(default_factory=list)


def annotations_of(page: Any, view: View) -> Annotations:
    found = Annotations()
    for number in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, number)
        kind = pdfium.FPDFAnnot_GetSubtype(annotation)
        if kind == pdfium.FPDF_ANNOT_STRIKEOUT:
            found.strikes.extend(_marked_areas(annotation, view))
        if kind == pdfium.FPDF_ANNOT_WIDGET:
            is_hidden = pdfium.FPDFAnnot_GetFlags(annotation) & pdfium.FPDF_ANNOT_FLAG_HIDDEN
            if not is_hidden and (text := _entry(annotation, page.formenv)):
                found.fields.append(Field(_area(annotation, view), text))
        elif kind not in (pdfium.FPDF_ANNOT_LINK, pdfium.FPDF_ANNOT_POPUP):
            found.comments.append(_string(pdfium.FPDFAnnot_GetStringValue, annotation, b"Contents"))
            found.overlays.append(_area(annotation, view))
        pdfium.FPDFPage_CloseAnnot(annotation)
    return found


def _entry(widget: Any, form: Any) -> str:
    kind = pdfium.FPDFAnnot_GetFormFieldType(form, widget) if form else None
    if kind in (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON):
        return "☑" if pdfium.FPDFAnnot_IsChecked(form, widget) else "☐"
    if kind not in (pdfium.FPDF_FORMFIELD_TEXTFIELD, pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX):
        return ""
    is_secret = pdfium.FPDFAnnot_GetFormFieldFlags(form, widget) & pdfium.FPDF_FORMFLAG_TEXT_PASSWORD
    return "" if is_secret else _string(pdfium.FPDFAnnot_GetFormFieldValue, form, widget)


def _area(annotation: Any, view: View) -> Area:
    outline = pdfium.FS_RECTF()
    pdfium.FPDFAnnot_GetRect(annotation, outline)
    return view.area_of(outline.left, outline.bottom, outline.right, outline.top)


def _marked_areas(annotation: Any, view: View) -> Iterator[Area]:
    """An area for each line that a mark runs through."""
    corners, count = pdfium.FS_QUADPOINTSF(), pdfium.FPDFAnnot_CountAttachmentPoints(annotation)
    if not count:
        yield _area(annotation, view)
    for number in range(count):
        pdfium.FPDFAnnot_GetAttachmentPoints(annotation, number, corners)
        xs, ys = (corners.x1, corners.x2, corners.x3, corners.x4), (corners.y1, corners.y2, corners.y3, corners.y4)
        yield view.area_of(min(xs), min(ys), max(xs), max(ys))


def _string(getter: Callable[..., int], *arguments: Any) -> str:
    buffer = create_string_buffer(getter(*arguments, None, 0))
    getter(*arguments, cast(buffer, POINTER(pdfium.FPDF_WCHAR)), len(buffer))
    return one_line(buffer.raw.decode("utf-16-le", "replace").rstrip("\0"))
