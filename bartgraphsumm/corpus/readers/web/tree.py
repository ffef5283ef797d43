"""A web page as a tree whose text says what a browser would show."""

import re
from itertools import pairwise
from typing import Any

from bartgraphsumm.corpus.readers.runs import Height
from bartgraphsumm.corpus.readers.symbol_fonts import in_unicode, is_symbol_font
from bartgraphsumm.corpus.readers.web.forms import fill_in_forms
from bartgraphsumm.corpus.readers.web.hidden import mark_voids, set_aside
from bartgraphsumm.corpus.readers.web.list_numbers import write_numbers
from bartgraphsumm.corpus.readers.web.parsing import BLOCK_TAGS, append, names_of, parsed, prepend
from bartgraphsumm.corpus.readers.web.sheets import SheetFinder
from bartgraphsumm.corpus.readers.web.styles import Style, Styles, styles_of

# The attribute that names the `Height` of a power, an index or a note's mark.
HEIGHT = "_height"
# The attribute that says how an element's style treats the line breaks in its text.
WHITE_SPACE = "_white_space"

# The last is the sign by which a heading links to itself.
_MARKUP = "//style | //script | //xml/descendant-or-self::* | //a[starts-with(@href, '#')][.='¶' or .='#']"
_HEIGHTS = {"sup": Height.RAISED, "super": Height.RAISED, "sub": Height.LOWERED}
# Small print is raised too, and a mark in brackets cannot run into the number before it.
_STAYS_LEVEL = re.compile(r"\[|[A-Za-z]{2} \S|\S [A-Za-z]{2}")
_AROUND = {"q": ("“", "”"), "rt": (" (", ") "), "msqrt": ("√(", ")")}
_GAP = re.compile(r"(?:[3-9]|[1-9]\d)[\d.]*p[xt]|(?:[1-9]|0?\.[2-9])[\d.]*r?em")
_SUPPLIED = "_supplied"
_FIELDS = ("button", "textarea", "input", "select")
_NOTICES = {"title": "page title", "comment": "comment", "svg": "picture"}
_SPEAKER_NAMES = {"speaker", "speaker-name", "speaker_name", "from_name", "sender"}
_MOST_WORDS_OF_NAME = 6


def page_tree(page: str, find_sheet: SheetFinder = lambda _: None, keeps_comments: bool = False) -> Any:
    """A page's tree, with its boxes, numbers and signs written out. What is not in force has the attribute ASIDE."""
    tree = parsed(page, keeps_comments)
    _add_missing_rows(tree)
    styles = styles_of(tree, find_sheet)
    for markup in tree.xpath(_MARKUP):
        markup.text = None
    mark_voids(tree, styles)
    for element in tree.iter(*_NOTICES):
        set_aside(element, _NOTICES[element.tag])
    _write_symbols(tree, styles, "")
    write_numbers(tree, styles)
    fill_in_forms(tree)
    for element, style in styles.items():
        _mark_height(element, style)
        _write_marks(element, style)
        if style.get("display", "").endswith(("flex", "grid")):
            _part_children(element)
        if white_space := style.get("white-space"):
            for part in element.iter():
                part.set(WHITE_SPACE, white_space)
    return tree


def _add_missing_rows(tree: Any) -> None:
    """A browser supplies the <tr> that is left out of "<thead><th>"."""
    for cell in tree.xpath("(//table | //thead | //tbody | //tfoot)/*[self::td or self::th]"):
        row = cell.getprevious()
        if row is None or row.get(_SUPPLIED) is None:
            row = tree.makeelement("tr", {_SUPPLIED: ""})
            cell.addprevious(row)
        row.append(cell)


def _write_symbols(element: Any, styles: Styles, font: str) -> None:
    font = (styles[element].get("font-family") or element.get("face") or font).split(",")[0].strip("'\" ")
    if is_symbol_font(font):
        # Word spaces its bullets with &nbsp;, in whose place Symbol has the euro's sign.
        element.text = in_unicode((element.text or "").replace("\xa0", " "), font)
        for child in element:
            child.tail = in_unicode((child.tail or "").replace("\xa0", " "), font)
    for child in element:
        _write_symbols(child, styles, font)


def _mark_height(element: Any, style: Style) -> None:
    height = _HEIGHTS.get(element.tag) or _HEIGHTS.get(style.get("vertical-align", ""))
    if height and element.tag not in BLOCK_TAGS and not _STAYS_LEVEL.search(element.text_content()):
        for part in element.iter():
            part.set(HEIGHT, height.name)


def _write_marks(element: Any, style: Style) -> None:
    """The quotation marks, colons and spaces for which a page has tags or styles instead."""
    before, after = _AROUND.get(element.tag, ("", ""))
    parent = element.getparent()
    if parent is not None and parent.tag == "mfrac":
        before, after = (" (", ")/") if element.getprevious() is None else ("(", ") ")
    elif _is_name_of_speaker(element):
        after = ": "
    elif element.tag in _FIELDS or _is_set_apart(element, style):
        before, after = before or " ", after or ("" if (element.tail or "").startswith(tuple(".,;:)")) else " ")
    if before:
        prepend(element, before)
    if after:
        append(element, after)


def _is_set_apart(element: Any, style: Style) -> bool:
    """Whether a style leaves a gap beside an element. A large first letter is still part of its word."""
    display = style.get("display", "")
    if display.startswith("inline-"):
        is_apart = any(_GAP.match(style.get(side, "")) for side in ("margin-left", "margin-right"))
    else:
        is_apart = display in ("block", "flex", "table-cell")
    return is_apart and not (len(element.text_content()) == 1 and (element.tail or "")[:1].islower())


def _part_children(row: Any) -> None:
    """Each child of a row is a box of its own, so "12" and "450" are not 12450. Single letters spell one word."""
    for child, following in pairwise(row):
        if child.tag not in BLOCK_TAGS and not child.tail:
            left, right = child.text_content(), following.text_content()
            if (left[-1:] + right[:1]).isalnum() and len(left + right) > 2:
                child.tail = " "


def _is_name_of_speaker(element: Any) -> bool:
    if _SPEAKER_NAMES.isdisjoint(names_of(element)):
        return False
    name = element.text_content().strip()
    is_closed = name.endswith((":", ".")) or (element.tail or "").lstrip().startswith(":")
    return 0 < len(name.split()) <= _MOST_WORDS_OF_NAME and not is_closed
