"""A web page as a tree from which an article can be taken, however the page was laid out or left unclosed."""

import re
from collections.abc import Mapping
from typing import Any

# Old pages open these in each paragraph, and never close them.
_PASSED_THROUGH = ("html", "head", "body", "font", "b", "i", "u", "big", "small", "nobr")
# Browsers flatten a tree at 512 levels, and libxml2 cuts it off at 256.
_MAX_DEPTH = 100
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_XML_NAME = re.compile(r"[A-Za-z][\w-]*", re.ASCII)
_TABLE_PARTS = ("tbody", "thead", "tfoot", "tr", "td", "th")
_FEWEST_WORDS_OF_LAYOUT_CELL = 15
_LEAST_SHARE_OF_ARTICLE = 0.25
_LEAST_SHARE_OF_ONLY_CELL = 0.4
_FURNITURE = re.compile(
    "aside|sidebar|header|footer|nav|menu|banner|widget|share|social|related|comment", re.IGNORECASE
)
_BLOCKS = re.compile(r"p|div|br|li|h[1-6]|t[dhr]|d[dt]|blockquote|summary|figcaption|section|center|pre")


def article_tree(page: str) -> Any:
    """Tables that lay out prose become plain blocks, since a table of figures is left out."""
    tree = _page_tree(page)
    headlines = tree.findall(".//h1") or tree.findall(".//h2")
    if len(headlines) == 1:
        _free_article(tree, headlines[0])
    for cell in list(tree.iter("td")):
        if _count_words(cell) >= _FEWEST_WORDS_OF_LAYOUT_CELL:
            for table in list(cell.iterancestors("table")):
                _make_blocks(table)
    return tree


def fragment_text(fragment: str) -> str:
    """All the text of some HTML, with a line for each block."""
    from lxml import etree

    tree = _page_tree(" ".join(fragment.split()))
    etree.strip_elements(tree, "script", "pre", with_tail=False)
    for element in tree.iter():
        if _BLOCKS.fullmatch(element.tag):
            element.text = "\n" + (element.text or "")
            element.tail = "\n" + (element.tail or "")
    return "\n".join(line.strip() for line in tree.text_content().split("\n") if line.strip())


def _page_tree(page: str) -> Any:
    """Without what is struck out, or is no text."""
    from lxml import etree

    # The page is decoded already, whatever its <meta> says. Without huge_tree, a text stops at 10 MB.
    parser = etree.HTMLParser(target=_TreeBuilder(), encoding="utf-8", huge_tree=True)
    tree = etree.fromstring(f"<html>{page}".encode(errors="replace"), parser)
    etree.strip_elements(tree, "del", "s", "strike", "style", "title", with_tail=False)
    return tree


def _free_article(tree: Any, headline: Any) -> None:
    """What holds the only headline and much of the text is the article, even if it is called "with-sidebar"."""
    least_words = _LEAST_SHARE_OF_ARTICLE * _count_words(tree)
    holders = [element for element in headline.iterancestors() if _count_words(element) >= least_words]
    for holder in holders:
        for name in ("class", "id"):
            if _FURNITURE.search(holder.get(name, "")):
                del holder.attrib[name]
        if _FURNITURE.fullmatch(holder.tag):
            holder.tag = "div"
    cell: Any = next(headline.iterancestors("td"), None)
    if cell in holders and _count_words(cell) >= _LEAST_SHARE_OF_ONLY_CELL * _count_words(tree):
        cell.tag, cell.tail = "article", None
        tree.body.text, tree.body[:] = None, [cell]


def _count_words(element: Any) -> int:
    return sum(len(text.split()) for text in element.xpath(".//text()[not(parent::script)]"))


def _make_blocks(table: Any) -> None:
    table.tag = "div"
    for part in table.iterchildren(*_TABLE_PARTS):
        if part.tag in ("td", "th"):
            part.tag = "div" if any(_BLOCKS.fullmatch(inner.tag) for inner in part.iterdescendants()) else "p"
        else:
            _make_blocks(part)


class _TreeBuilder:
    """A target for lxml's parser. Past the deepest level, an element follows the one before and is not put in it."""

    def __init__(self) -> None:
        from lxml import etree, html

        self._builder = etree.TreeBuilder(parser=html.HTMLParser())
        self._builder.start("html", {})
        self._builder.start("body", {})
        self._open = ["html", "body"]
        self._depth = len(self._open)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in _PASSED_THROUGH or not _XML_NAME.fullmatch(tag):
            return
        self._depth += 1
        self._close_to(_MAX_DEPTH - 1)
        self._open.append(tag)
        valid = {name: _NOT_IN_XML.sub(" ", value) for name, value in attributes.items() if _XML_NAME.fullmatch(name)}
        self._builder.start(tag, valid)

    def end(self, tag: str) -> None:
        if tag not in _PASSED_THROUGH and _XML_NAME.fullmatch(tag):
            self._depth -= 1
            self._close_to(min(self._depth, _MAX_DEPTH - 1))

    def data(self, text: str) -> None:
        self._builder.data(_NOT_IN_XML.sub(" ", text))

    def close(self) -> Any:
        self._close_to(0)
        return self._builder.close()

    def _close_to(self, depth: int) -> None:
        while len(self._open) > depth:
            self._builder.end(self._open.pop())
