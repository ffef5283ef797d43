"""A web page's text with its indentation and blank lines, by which a screenplay's lines are labelled.

lxml reports neither the line on which a piece of text stands, nor whether a <pre> ended at its own end tag or at a
stray </font>. So both are written into the page as marks before it is parsed, and read back from its text.
"""

import re
from typing import Any

from bartgraphsumm.corpus.readers.web.hidden import ASIDE, mark_voids
from bartgraphsumm.corpus.readers.web.parsing import parsed, prepend
from bartgraphsumm.corpus.readers.web.sheets import SheetFinder
from bartgraphsumm.corpus.readers.web.styles import styles_of

# Unicode sets these characters aside for a program's own use.
_NUMBER = "\ufdd0"
_PRE_START = "\ufdd1"
_PRE_END = "\ufdd2"
_LINE_BREAK = "\ufdd3"
_PARAGRAPH_END = "\ufdd4"
_ANY_MARK = re.compile(f"[{_NUMBER}-{_PARAGRAPH_END}]")
_STRUCTURE_MARK = re.compile(f"[{_PRE_START}-{_PARAGRAPH_END}]")
_NUMBER_MARK = re.compile(f"{_NUMBER}([0-9]+);")
_NO_WORDS = re.compile(f"{_NUMBER}[0-9]+;|{_STRUCTURE_MARK.pattern}|\n")

# Where a break falls at the end of a line of the file, the two are one break.
_NO_TEXT = f"(?:{_NUMBER}[0-9]+;)*"
_LINE_BREAK_AND_NEWLINE = re.compile(f"{_LINE_BREAK}(?:{_NO_TEXT}\n)?")
_PARAGRAPH_END_AND_NEWLINES = re.compile(f"(?:\n{_NO_TEXT})?{_PARAGRAPH_END}(?:{_NO_TEXT}\n)?")

# A parser takes the "<" of "x <y" for the start of a tag, and drops all the text up to the next ">".
_BRACKET_IN_TEXT = re.compile(r"<(?!!--|[!?/]?[A-Za-z][^<>]*>)")
_PRE_END_TAG = re.compile("</pre>", re.IGNORECASE)


def page_layout(page: str, find_sheet: SheetFinder | None = None) -> tuple[str, list[int]]:
    """The text in the page's <pre>, or else all its text, and the line of the file on which each of its lines starts.

    Script sites put a screenplay in a <pre>. Entities stay as they are written, since `label_lines` decodes them.
    With `find_sheet`, what is hidden or struck out is left out, which takes longer.
    """
    text = _visible_text(_marked(page), find_sheet)
    text = _preformatted_part(text) if _PRE_START in text else _with_line_breaks(text)
    lines = _STRUCTURE_MARK.sub("", text).split("\n")
    return "\n".join(_NUMBER_MARK.sub("", line) for line in lines), list(map(_number_of, lines))


def _marked(page: str) -> str:
    """The page with a line's number at each place where text can start: on a new line, and after a tag."""
    page = _ANY_MARK.sub("", page).replace("\f", "").replace("&", "&amp;")
    page = _BRACKET_IN_TEXT.sub("&lt;", page)
    page = _PRE_END_TAG.sub(f"{_PRE_END}</pre>", page)
    lines = []
    for number, line in enumerate(page.split("\n"), 1):
        mark = f"{_NUMBER}{number};"
        lines.append(mark + line.replace(">", ">" + mark))
    return "\n".join(lines)


def _visible_text(page: str, find_sheet: SheetFinder | None) -> str:
    """The page's text, with a mark where a <pre> starts, a line breaks or a paragraph ends."""
    tree = parsed(page)
    if find_sheet:
        _blank_voids(tree, find_sheet)
    for element in tree.iter("script", "style"):
        element.text = None
    for element in tree.iter("pre", "br"):
        prepend(element, _PRE_START if element.tag == "pre" else _LINE_BREAK)
    for element in tree.iter("p"):
        element.tail = _PARAGRAPH_END + (element.tail or "")
    return str(tree.text_content())


def _blank_voids(tree: Any, find_sheet: SheetFinder) -> None:
    for sheet in tree.iter("style"):
        sheet.text = _NUMBER_MARK.sub("", sheet.text or "")
    mark_voids(tree, styles_of(tree, find_sheet))
    for element in tree.xpath(f"//*[@{ASIDE}]"):
        element.text = "".join(_NO_WORDS.findall(element.text or ""))
        for child in element:
            child.tail = "".join(_NO_WORDS.findall(child.tail or ""))


def _preformatted_part(text: str) -> str:
    """From the first <pre> to the last </pre>, or to the end of the page if there is none."""
    _, _, text = text.partition(_PRE_START)
    inside, end_mark, _ = text.rpartition(_PRE_END)
    return inside if end_mark else text


def _with_line_breaks(text: str) -> str:
    text = _LINE_BREAK_AND_NEWLINE.sub("\n", text)
    return _PARAGRAPH_END_AND_NEWLINES.sub("\n\n", text)


def _number_of(line: str) -> int:
    """The number in the mark before the line's first word, or 0 for a blank line."""
    _, *numbers_and_texts = _NUMBER_MARK.split(line)
    for number, text in zip(numbers_and_texts[::2], numbers_and_texts[1::2], strict=True):
        if text.strip():
            return int(number)
    return 0
