"""A web page as a tree of all that it holds, however it was left unclosed."""

import re
from collections.abc import Mapping
from typing import Any

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCK_NAMES = """body p div hr center pre blockquote address ol ul menu li dl dt dd table tr td th caption form
fieldset legend main article section header footer hgroup nav aside figure figcaption details summary dialog"""
BLOCK_TAGS = frozenset((*_BLOCK_NAMES.split(), *HEADINGS))
# Old pages open these in each paragraph, and never close them.
FORMATTING = ("font", "b", "i", "u", "em", "strong", "big", "small", "nobr")
_MAX_DEPTH_OF_FORMATTING = 60
# Browsers flatten a tree at 512 levels. This leaves room for a list of 100, and for Python's stack.
_MAX_DEPTH = 210
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_XML_NAME = re.compile(r"[A-Za-z][\w-]*", re.ASCII)
# The parser would close these at the next <p>, where a browser goes on striking out. So it gets them by other names.
_STRIKING_TAG = re.compile(r"(?<=<)(/?)(s|strike)(?=[\s>])", re.IGNORECASE)
_RENAMED = "renamed-"
_INTEGER = re.compile(r"-?[0-9]{1,9}")
_ROOT_TAG = re.compile(r"<html\s[^<>]*>", re.IGNORECASE)


def parsed(page: str, keeps_comments: bool = False) -> Any:
    """A page's tree, with one <html> and one <body>. A comment that is kept becomes a <comment>."""
    from lxml import etree

    # The page is decoded already, whatever its <meta> says. Without huge_tree, a text stops at 10 MB.
    parser = etree.HTMLParser(target=_TreeBuilder(keeps_comments), encoding="utf-8", huge_tree=True)
    page = _STRIKING_TAG.sub(rf"\1{_RENAMED}\2", page)
    root = _ROOT_TAG.search(page)
    return etree.fromstring(f"{root[0] if root else '<html>'}{page}".encode(errors="replace"), parser)


def names_of(element: Any) -> list[str]:
    """An element's classes and its id."""
    return f"{element.get('class', '')} {element.get('id', '')}".split()


def integer_of(element: Any, attribute: str, default: int) -> int:
    text = element.get(attribute, "").strip()
    return int(text) if _INTEGER.fullmatch(text) else default


def prepend(element: Any, text: str) -> None:
    element.text = text + (element.text or "")


def append(element: Any, text: str) -> None:
    """Write text straight after an element's last word."""
    if len(element):
        element[-1].tail = (element[-1].tail or "").rstrip() + text
    else:
        element.text = (element.text or "").rstrip() + text


def clear_own_text(element: Any) -> None:
    """Take away the text that stands in an element, but not that in its children."""
    element.text = None
    for child in element:
        child.tail = None


class _TreeBuilder:
    """A target for lxml's parser. Past the deepest level, an element follows the one before and is not put in it."""

    def __init__(self, keeps_comments: bool) -> None:
        from lxml import etree, html

        self._keeps_comments = keeps_comments
        self._builder = etree.TreeBuilder(parser=html.HTMLParser())
        self._roots = {tag: self._builder.start(tag, {}) for tag in ("html", "body")}
        self._open = list(self._roots)
        self._depth = len(self._open)
        self._are_built: list[bool] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        valid = {name: _NOT_IN_XML.sub(" ", value) for name, value in attributes.items() if _XML_NAME.fullmatch(name)}
        if tag in self._roots:
            self._roots[tag].attrib.update(valid)
        is_too_deep = tag in FORMATTING and self._depth >= _MAX_DEPTH_OF_FORMATTING
        self._are_built.append(tag not in ("html", "head", "body") and not is_too_deep)
        if self._are_built[-1]:
            self._depth += 1
            self._close_to(_MAX_DEPTH - 1)
            self._open.append(tag.removeprefix(_RENAMED) if _XML_NAME.fullmatch(tag) else "span")
            self._builder.start(self._open[-1], valid)

    def end(self, tag: str) -> None:
        if self._are_built and self._are_built.pop():
            self._depth -= 1
            self._close_to(min(self._depth, _MAX_DEPTH - 1))

    def data(self, text: str) -> None:
        self._builder.data(_NOT_IN_XML.sub(" ", text))

    def comment(self, text: str) -> None:
        if self._keeps_comments:
            self.start("comment", {})
            self.data(text)
            self.end("comment")

    def close(self) -> Any:
        self._close_to(0)
        return self._builder.close()

    def _close_to(self, depth: int) -> None:
        while len(self._open) > depth:
            self._builder.end(self._open.pop())
