"""A web page's text in the units that are kept or set aside whole, and those that are only links."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bartgraphsumm.corpus.readers.web.hidden import ASIDE
from bartgraphsumm.corpus.readers.web.parsing import BLOCK_TAGS, HEADINGS
from bartgraphsumm_english.boxes import BOX
from bartgraphsumm_english.sentences import ends_sentence

_LEAST_LINKED_SHARE = 0.8
_FEWEST_WORDS_OF_LINE = 4


@dataclass(eq=False)
class Passage:
    """The running text of one block, or a row of short cells, with the elements that the text stands in."""

    element: Any
    owners: list[Any] = field(default_factory=list)
    plain: list[str] = field(default_factory=list)
    linked: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.linked + self.plain).strip()

    @property
    def is_link(self) -> bool:
        linked, plain = (sum(map(str.isalnum, "".join(texts))) for texts in (self.linked, self.plain))
        is_mostly_linked = linked > _LEAST_LINKED_SHARE * (linked + plain)
        return is_mostly_linked and not ends_sentence(self.text) and not BOX.search(self.text)

    def set_aside(self, reason: str) -> None:
        for owner in self.owners:
            owner.set(ASIDE, reason)


def passages_of(tree: Any) -> list[Passage]:
    """The passages that have text which is not set aside yet, in the order in which they start."""
    passages = [Passage(tree)]

    def gather(element: Any, passage: Passage, is_linked: bool) -> None:
        is_in_row = passage.element.tag == "tr"
        if element.tag in BLOCK_TAGS and not is_in_row and (element.tag != "tr" or _is_row_of_data(element)):
            passage = Passage(element)
            passages.append(passage)
        # A heading may link to itself.
        is_linked = is_linked or (element.tag == "a" and element.get("href") is not None)
        is_linked = is_linked and not (passage.element.tag in HEADINGS and element.get("href", "").startswith("#"))
        texts: list[str] = []
        if not element.get(ASIDE):
            passage.owners.append(element)
            texts = passage.linked if is_linked else passage.plain
        texts.append(element.text or "")
        for child in element:
            gather(child, passage, is_linked)
            texts.append((" " if child.tag in BLOCK_TAGS or child.tag == "br" else "") + (child.tail or ""))

    gather(tree, passages[0], is_linked=False)
    return [passage for passage in passages if passage.text]


def _is_row_of_data(row: Any) -> bool:
    """A table may also lay out the whole page, with a menu in one cell and the article in the next."""
    if next(row.iter("table", "ul", *HEADINGS), None) is not None:
        return False
    return all(len(cell.findall("br")) < 2 and cell.xpath("count(p[string-length() > 2])") < 2 for cell in row)


def mark_links(passages: Sequence[Passage]) -> None:
    """Set aside the lines that are only links, and a heading that has nothing else under it."""
    lists = {each.element.getparent() for each in passages if each.element.tag == "li" and not each.is_link}
    has_links = has_text = False
    for passage in reversed(passages):
        is_heading = passage.element.tag in HEADINGS
        is_among_items = passage.element.getparent() in lists and len(passage.text.split()) >= _FEWEST_WORDS_OF_LINE
        is_only_link = passage.is_link and not is_among_items and not (is_heading and has_text)
        if is_only_link or (is_heading and has_links and not has_text and passage.element.tag != "h1"):
            passage.set_aside("link")
        has_links = not is_heading and (has_links or is_only_link)
        has_text = not is_heading and (has_text or not is_only_link)
