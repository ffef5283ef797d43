"""What a page hides or strikes out, and what it only folds away until a script or a click shows it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from bartgraphsumm.corpus.readers.marked_blocks import FEWEST_WORDS_OF_PROSE
from bartgraphsumm.corpus.readers.runs import HIDDEN, STRUCK
from bartgraphsumm.corpus.readers.web.parsing import HEADINGS, names_of
from bartgraphsumm.corpus.readers.web.styles import Style, Styles

# The attribute that says why an element's own text is set aside. No page can have it, since it starts with no letter.
ASIDE = "_aside"
NOT_CHOSEN = "not chosen"
VOID_REASONS = (HIDDEN, STRUCK, NOT_CHOSEN)

_ZERO = re.compile(r"(?:0+\.?0*|\.0+)(?:[a-z]+|%)?")
_RELATIVE_SIZE = re.compile(r"[\d.]+(?:em|ex|%)|inherit|smaller|larger")
_FAR_OFF = r"-\d{4,}px|-\d{3,}r?em|-999px"
_NO_SCALE = rf"(?:[\d.]+%?[ ,] ?)?{_ZERO.pattern}(?:[ ,].*)?"
# The values by which a property hides an element: always, if it is positioned, and unless it comes into view later.
_HIDING = {
    "display": "none",
    "content-visibility": "hidden",
    "clip-path": rf"inset\((?:50|100)%\)|circle\({_ZERO.pattern}\)",
    "text-indent": _FAR_OFF,
    "margin-left": _FAR_OFF,
}
_HIDING_IF_POSITIONED = {"left": _FAR_OFF, "top": _FAR_OFF, "clip": r"rect\((?:[01](?:px)?[ ,]*){4}\)"}
_HIDING_IF_STILL = {
    "scale": _NO_SCALE,
    "transform": rf".*(?:scale\w*\( ?{_NO_SCALE}|translate\w*\( ?(?:{_FAR_OFF})[^()]*)\).*",
    "filter": rf"opacity\({_ZERO.pattern}\)",
}
_SIZES = dict.fromkeys(("height", "max-height", "width", "max-width"), _ZERO.pattern)
_WITH_SPACES = re.compile(r"rgba?\((\S+) (\S+) (\S+) ?/ ?(\S+)\)")
_TAB = r"tabs?[-_]{0,2}(?:pane|content|body)|accordion|collaps"
_REST_OF_TEXT = r"(?:read|show|see)[-_]?more|more[-_]?(?:text|content)|full[-_]?(?:text|story|article)|paywall"
_STREAMED_BY_REACT = r"^S:\w+$"
_FOLD = re.compile(f"{_TAB}|{_REST_OF_TEXT}|{_STREAMED_BY_REACT}", re.IGNORECASE)
_POP_UP = re.compile(r"modal|dialog|pop-?(?:up|over)|tooltip|menu", re.IGNORECASE)
_MESSAGE = re.compile(r"message|toast|alert|success|error|confirm|thank", re.IGNORECASE)
_CONTROLS = "//@aria-controls | //@data-target | //@data-bs-target | //@onclick | //*[@data-toggle]/@href"
_ID = re.compile(r"[\w-]+")
_SENTENCE_END = re.compile(r"[^.][.!?](?:\s|$)")
_AROUND_TEXT = ("nav", "header", "footer", "aside", "title", "comment", *HEADINGS)


@dataclass(frozen=True)
class _Look:
    """What an element hands down. Only the first two cannot be undone further in. A colour of "" is unknown."""

    is_removed: bool = False
    is_struck: bool = False
    is_invisible: bool = False
    has_no_size: bool = False
    color: str = ""
    background: str = "white"

    @property
    def reason(self) -> str:
        is_unseen = self.is_removed or self.is_invisible or self.has_no_size
        if is_unseen or (self.background and self.color and _is_same_color(self.color, self.background)):
            return HIDDEN
        return STRUCK if self.is_struck else ""


def mark_voids(tree: Any, styles: Styles) -> None:
    """Give the attribute ASIDE to each element whose own text is not in force."""
    shown = {tree, *tree.iterchildren("body"), *_folds(tree)}
    _mark(tree, styles, shown, _Look())
    if awaited := _awaited(tree):
        _mark(tree, styles, shown | awaited, _Look())


def set_aside(element: Any, reason: str) -> None:
    """Give this reason to all the text in an element that has none yet."""
    for part in element.iter():
        part.set(ASIDE, part.get(ASIDE, reason))


def words_within(element: Any) -> int:
    return len(" ".join(element.itertext()).split())


def _mark(element: Any, styles: Styles, shown: set[Any], outer: _Look) -> None:
    look = _look_of(element, styles[element], outer, is_shown=element in shown)
    element.attrib.pop(ASIDE, None)
    if reason := look.reason:
        element.set(ASIDE, reason)
    for child in element:
        _mark(child, styles, shown, look)


def _look_of(element: Any, style: Style, outer: _Look, is_shown: bool) -> _Look:
    is_inert = element.tag == "template" and element.get("shadowrootmode") is None
    visibility = style.get("visibility", "inherit")
    is_invisible = outer.is_invisible if visibility == "inherit" else visibility in ("hidden", "collapse")
    size = style.get("font-size") or re.split("[ /]", style.get("font", "inherit"))[0]
    return _Look(
        is_removed=outer.is_removed or is_inert or (_is_removed(style) and not is_shown),
        is_struck=outer.is_struck or element.tag == "del" or "line-through" in style.get("text-decoration", ""),
        is_invisible=is_invisible and not is_shown,
        has_no_size=bool(_ZERO.fullmatch(size) or (outer.has_no_size and _RELATIVE_SIZE.fullmatch(size))),
        color=style.get("color") or element.get("color") or ("" if element.tag == "a" else outer.color),
        background=_background_of(element, style, outer.background),
    )


def _is_removed(style: Style) -> bool:
    if _has_any(style, _HIDING):
        return True
    if style.get("position") in ("absolute", "fixed") and _has_any(style, _HIDING_IF_POSITIONED):
        return True
    # It fades in, slides in or unfolds as the reader scrolls.
    if style.keys() & {"transition", "animation"}:
        return False
    is_transparent = bool(_ZERO.fullmatch(style.get("opacity", ""))) and "transform" not in style
    is_flat = style.get("overflow") == "hidden" and _has_any(style, _SIZES)
    return is_transparent or is_flat or _has_any(style, _HIDING_IF_STILL)


def _has_any(style: Style, values: Mapping[str, str]) -> bool:
    return any(re.fullmatch(values[name], style[name]) for name in style if name in values)


def _background_of(element: Any, style: Style, outer: str) -> str:
    """What is positioned may lie over a picture."""
    may_be_picture = style.keys() & {"background-image", "position", "color-scheme", "before content"}
    if may_be_picture or element.get("background"):
        return ""
    background = style.get("background") or element.get("bgcolor", "none")
    return outer if background in ("none", "transparent") else background


def _is_same_color(color: str, background: str) -> bool:
    from tinycss2.color3 import RGBA, parse_color

    ink, paper = parse_color(_WITH_SPACES.sub(r"rgba(\1,\2,\3,\4)", color)), parse_color(background)
    return isinstance(ink, RGBA) and isinstance(paper, RGBA) and (ink.alpha == 0 or ink == paper)


def _folds(tree: Any) -> Iterator[Any]:
    """Tabs, and the rest of a text behind "Read more". A dialog or a message is not part of the text."""
    controlled = set(_ID.findall(" ".join(tree.xpath(_CONTROLS))))
    can_unfold = tree.xpath("boolean(//script | //button | //*[@role='tabpanel'])")
    for element in tree.xpath("//*[@class or @id or @role][not(self::dialog)]"):
        names = [*names_of(element), element.get("role", "")]
        is_fold = element.get("id") in controlled or (can_unfold and any(map(_FOLD.search, names)))
        if is_fold and not any(_POP_UP.search(name) or _MESSAGE.search(name) for name in names):
            yield element


def _awaited(tree: Any) -> set[Any]:
    """The hidden elements that are the page itself, which shows next to nothing until a script has run."""
    hidden = tree.xpath(f"//*[@{ASIDE}='{HIDDEN}'][not(parent::*[@{ASIDE}='{HIDDEN}'])][not(self::dialog)]")
    if not hidden:
        return set()
    around = " or ".join(f"ancestor::{tag}" for tag in _AROUND_TEXT)
    # With "//", the library takes quadratic time to put the texts in order.
    shown = " ".join(tree.xpath(f"descendant::text()[not(parent::*[@{ASIDE}] or {around})]"))
    largest = max(hidden, key=words_within)
    if words_within(largest) <= len(shown.split()):
        return set()
    landmarks = largest.xpath("descendant-or-self::*[self::h1 or self::main]")
    if landmarks and not tree.xpath(f"boolean(//h1[not(@{ASIDE} or ancestor::header or ancestor::nav)])"):
        return {largest, *landmarks[0].iterancestors()}
    is_empty = len(shown.split()) < FEWEST_WORDS_OF_PROSE and not _SENTENCE_END.search(shown)
    has_script = tree.find(".//script") is not None
    return {largest} if is_empty and has_script and words_within(largest) >= FEWEST_WORDS_OF_PROSE else set()
