"""The numbers and signs that a browser writes around items and headings, which the page's text does not have."""

import re
from collections import defaultdict
from collections.abc import Iterator
from string import ascii_lowercase
from typing import Any

from bartgraphsumm.corpus.readers.numerals import written
from bartgraphsumm.corpus.readers.runs import HIDDEN
from bartgraphsumm.corpus.readers.web.hidden import ASIDE
from bartgraphsumm.corpus.readers.web.parsing import append, integer_of, prepend
from bartgraphsumm.corpus.readers.web.styles import Style, Styles
from bartgraphsumm_english.boxes import BOX

# The attribute that holds an item's number as it is shown.
MARKER = "_marker"

_TYPES = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_WORDS_STYLES = {"lower-roman": "lowerRoman", "upper-roman": "upperRoman", "decimal-leading-zero": "decimalZero"}
_LIST_STYLE = re.compile(r"(?:lower|upper)-\w+|decimal(?:-leading-zero)?|none|disc|circle|square")
_COUNTER_CHANGE = re.compile(r"([a-z_][\w-]*)(?:\s+(-?[0-9]{1,9}))?")
_SAYS_SOMETHING = re.compile(r"[^\W_]|^[−+$£€%-]$")


def write_numbers(tree: Any, styles: Styles) -> None:
    """Give each numbered item its MARKER, and write out what a style sheet counts or says around an element."""
    for items in tree.iter("ol", "ul"):
        for item, number in _numbered(items):
            if numeral := _numeral(number, _list_style(item, items, styles)):
                item.set(MARKER, numeral + items.get("data-closer", "."))
    if any(style.keys() & {"before content", "after content"} for style in styles.values()):
        _Counters(styles).write_around(tree, set())


def _numbered(items: Any) -> Iterator[tuple[Any, int]]:
    counted = [item for item in items.xpath("li | div/li") if item.get(ASIDE) != HIDDEN]
    step = 1 if items.get("reversed") is None else -1
    number = integer_of(items, "start", 1 if step == 1 else len(counted))
    for item in counted:
        number = integer_of(item, "value", number)
        yield item, number
        number += step


def _list_style(item: Any, items: Any, styles: Styles) -> str:
    for element in (item, items):
        if declared := _LIST_STYLE.search(styles[element].get("list-style", "")):
            return declared[0]
        if element.get("type") in _TYPES:
            return _TYPES[element.get("type")]
    return "decimal" if items.tag == "ol" else "none"


def _numeral(number: int, style: str) -> str:
    if style in ("none", "disc", "circle", "square"):
        return ""
    if style.endswith(("alpha", "latin")) and number > 0:
        # After z come aa and ab, where Word has aa and bb.
        rounds, place = divmod(number - 1, len(ascii_lowercase))
        letters = (_numeral(rounds, style) if rounds else "") + ascii_lowercase[place]
        return letters.upper() if style.startswith("upper") else letters
    return written(number, _WORDS_STYLES.get(style, "decimal"))


class _Counters:
    """The counters of a style sheet. One that an element resets lasts to the end of that element's parent."""

    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._values: dict[str, list[int]] = defaultdict(list)

    def write_around(self, element: Any, reset_by_siblings: set[str]) -> None:
        if element.get(ASIDE) == HIDDEN:
            return
        style = self._styles[element]
        reset_within: set[str] = set()
        self._count(style, "", reset_by_siblings)
        self._count(style, "before ", reset_within)
        _write_before(element, self._text_of("before", element))
        for child in element:
            self.write_around(child, reset_within)
        if _SAYS_SOMETHING.search(after := self._text_of("after", element)) and element.text_content().strip():
            append(element, f" {after}" if after[0].isalnum() else after)
        for name in reset_within:
            self._values[name].pop()

    def _count(self, style: Style, prefix: str, reset: set[str]) -> None:
        for action in ("reset", "increment", "set"):
            for name, amount in _COUNTER_CHANGE.findall(style.get(f"{prefix}counter-{action}", "")):
                values = self._values[name]
                if not values or (action == "reset" and name not in reset):
                    values.append(0)
                    reset.add(name)
                values[-1] = values[-1] + int(amount or 1) if action == "increment" else int(amount or 0)

    def _text_of(self, side: str, element: Any) -> str:
        """What is shown before or after an element. A font of icons puts its pictures in the places of letters."""
        style = {name.removeprefix(f"{side} "): value for name, value in self._styles[element].items() if side in name}
        if "content" not in style or style.keys() & {"font", "font-family"} or element.tag in ("html", "body"):
            return ""
        is_hidden = style.get("display") == "none" or style.get("opacity") == "0" or style.get("visibility") == "hidden"
        text = "".join(self._content(style["content"]))
        return text if text.isprintable() and not is_hidden else ""

    def _content(self, content: str) -> Iterator[str]:
        from tinycss2 import parse_component_value_list

        for token in parse_component_value_list(content):
            if token.type == "string":
                yield token.value
            elif token.type == "function" and token.lower_name in ("counter", "counters"):
                name, *style = [each.lower_value for each in token.arguments if each.type == "ident"] or [""]
                separator = "".join(each.value for each in token.arguments if each.type == "string")
                values = self._values[name] if token.lower_name == "counters" else self._values[name][-1:]
                yield separator.join(_numeral(value, "".join(style)) for value in values)


def _write_before(element: Any, text: str) -> None:
    if element.tag == "li" and BOX.match(text):
        prepend(element, f"{text} ")
    elif element.tag == "li" and any(map(str.isalnum, text)):
        element.set(MARKER, text.strip())
    elif element.tag != "li" and _SAYS_SOMETHING.search(text) and element.text_content().strip():
        prepend(element, text if len(text) == 1 and not text.isalnum() else f"{text} ")
