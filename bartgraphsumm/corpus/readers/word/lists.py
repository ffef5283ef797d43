"""The lists of a .docx, and the place of a paragraph in them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from bartgraphsumm.corpus.readers.office.numbering import DEPTHS, Level, Listing
from bartgraphsumm.corpus.readers.word.parts import integer_of, is_on, value_of
from bartgraphsumm.corpus.readers.word.styles import look_of, paragraph_settings_of, settings_of


class Lists:
    """A document's `listings`, by their ids."""

    def __init__(self, roots: Sequence[Any]) -> None:
        schemes = {value_of(each, "abstractNumId"): each for root in roots for each in root.iterfind("{*}abstractNum")}
        # A list's style has its levels in one scheme, to which others point.
        styled = {value_of(link): each for each in schemes.values() for link in each.iterfind("{*}styleLink")}
        levels = {each: {depth: _level(level) for depth, level in _by_depth(each, "lvl")} for each in schemes.values()}
        self.listings: dict[str | None, Listing] = {}
        for entry in (entry for root in roots for entry in root.iterfind("{*}num")):
            if (scheme := schemes.get(value_of(entry.find("{*}abstractNumId")))) is not None:
                scheme = styled.get(value_of(scheme.find("{*}numStyleLink")), scheme)
                self.listings[value_of(entry, "numId")] = _listing(entry, scheme, levels[scheme])
        self._style_depths = {
            (scheme, value_of(style)): integer_of(style.getparent(), "ilvl")
            for scheme in schemes.values()
            for style in scheme.iterfind("{*}lvl/{*}pStyle")
        }

    def depth_in(self, listing: Listing, holders: dict[str, Any]) -> int:
        """Either a level names its style, or a paragraph or its style names the level. The nearest that does counts."""
        for style_id, holder in holders.items():
            if (listing.scheme, style_id) in self._style_depths:
                return self._style_depths[listing.scheme, style_id]
            if (stated := holder.find("{*}pPr/{*}numPr/{*}ilvl")) is not None:
                return integer_of(stated)
        return 0


def _by_depth(holder: Any, name: str) -> Iterator[tuple[int, Any]]:
    return ((depth, each) for each in holder.iterfind("{*}" + name) if (depth := integer_of(each, "ilvl")) in DEPTHS)


def _listing(entry: Any, scheme: Any, shared: dict[int, Level]) -> Listing:
    levels, restarts = dict(shared), set()
    for depth, override in _by_depth(entry, "lvlOverride"):
        if (level := override.find("{*}lvl[{*}lvlText]")) is not None:
            levels[depth] = _level(level)
        if (start := override.find("{*}startOverride")) is not None and depth in levels:
            levels[depth] = replace(levels[depth], start=integer_of(start))
            restarts.add(depth)
    return Listing(scheme, levels, restarts, value_of(scheme.find("{*}name")) or "")


def _level(level: Any) -> Level:
    # A format that older programs lack lies deeper, beside a stand-in for them.
    style = value_of(level.find(".//{*}numFmt")) or ""
    look = look_of(settings_of(level.find("{*}rPr")))
    pattern = "" if look.reason else value_of(level.find("{*}lvlText")) or ""
    restart = level.find("{*}lvlRestart")
    return Level(
        pattern=look.shown(pattern) if style == "bullet" else pattern,
        style=style,
        start=integer_of(level.find("{*}start")),
        is_legal=is_on(level.find("{*}isLgl")),
        restarting_levels=None if restart is None else integer_of(restart),
        indents=paragraph_settings_of(level),
    )
