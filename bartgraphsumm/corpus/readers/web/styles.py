"""What a page's style sheets and attributes declare for each element, as a browser on a desktop would apply them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from bartgraphsumm.corpus.readers.web.parsing import names_of
from bartgraphsumm.corpus.readers.web.sheets import SheetFinder

# The values of an element's properties, in lower case. Its ::before and ::after have names such as "before content".
Style = dict[str, str]
Styles = dict[Any, Style]

# Only these bear on what a page says. Each is stored under the name of the shorthand that it is a part of.
_PROPERTY = re.compile(
    r"""(text-decoration|list-style|overflow|background|animation)(?:-line|-type|-y|-color|-name)?
    | display | (?:content-)?visibility | opacity | font(?:-size|-family)? | (?:max-)?(?:height|width)
    | position | margin-(?:left|right) | left | top | text-indent | clip(?:-path)? | filter | white-space
    | color | color-scheme | background-image | transition | transform | scale | vertical-align
    | content | counter-(?:reset|increment|set) | --.+""",
    re.VERBOSE,
)
# A colour's variable often belongs to a theme that a script picks.
_LEFT_UNRESOLVED = ("color", "background", "--")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,([^()]*))?\)")
_MOST_VARIABLES_OF_VALUE = 8
_BROWSER_SHEET = """
[hidden]:not([hidden=until-found]), dialog:not([open]), [popover], noscript, datalist, rp, annotation, annotation-xml,
iframe, noembed, audio, video, canvas { display: none }
s, strike { text-decoration: line-through }
msup > :nth-child(2), msubsup > :nth-child(3) { vertical-align: super }
msub > :nth-child(2), msubsup > :nth-child(2) { vertical-align: sub }
/* A formula comes twice, as MathML and as a drawing in which a power is an ordinary digit. */
.katex-html { display: none }
.katex-mathml, .mwe-math-mathml-a11y, mjx-assistive-mml {
    display: inline !important; position: static !important; opacity: 1 !important }
"""
# What Bootstrap, Tailwind, Bulma, WordPress and others mean by these, unless another class undoes it on a wide screen.
_USUAL_SHEET = """
:is(.hidden, .d-none):not([class*=":block"], [class*=":flex"], [class*=":inline"], [class*=":grid"], [class*=":table"],
    [class*=d-sm-], [class*=d-md-], [class*=d-lg-], [class*=d-xl-]),
.hide, .is-hidden, .u-hidden, .w3-hide, .ng-hide, .display-none, .d-sm-none, .d-md-none, .d-lg-none,
.sm\\:hidden, .md\\:hidden, .lg\\:hidden, .modal:not(.show, .in, .open, .is-active),
.sr-only, .visually-hidden, .visuallyhidden, .screen-reader-text { display: none }
.invisible, .is-invisible { visibility: hidden }
.line-through, .text-decoration-line-through, .strike, .strikethrough, .strike-through { text-decoration: line-through }
"""
# Where a declaration comes from. Of two, the later wins.
_BROWSER, _LAYER, _SHEET, _ATTRIBUTE = range(4)
_SCREEN_WIDTH = 1280
_PIXELS_OF_EM = 16
_WIDTH = re.compile(r"\( ?(min-|max-)?(?:device-)?width ?(:|[<>]=?) ?(\d+(?:\.\d+)?)(px|r?em)? ?\)")
_TRUE_OF_SCREEN = re.compile(r"(?:only )?(?:screen|all)|\(.*: ?(?:light|landscape|hover|fine|no-preference) ?\)|")
# The library looks at all of an element's siblings for these, which takes too long in a very long list.
_SLOW_SELECTOR = re.compile(r"-of-type|:has\(| of ")
_MOST_SIBLINGS = 500
_INTRICATE = re.compile(r"[(\[\\]")
_CLASS_OR_ID = re.compile(r"[.#]([^\s.#:>+~*]+)")


class _Declaration(NamedTuple):
    name: str
    value: str
    is_important: bool
    origin: int


def styles_of(tree: Any, find_sheet: SheetFinder) -> Styles:
    """The declared style of each element. Nothing is inherited yet."""
    matcher = _matcher(tree, find_sheet)
    inline = cache(lambda style: _declarations(_contents_of(style), _ATTRIBUTE))
    styles: Styles = {}
    for wrapper in _wrapped(tree).iter_subtree():
        element = wrapper.etree_element
        declarations = [
            declaration._replace(name=f"{pseudo} {declaration.name}") if pseudo else declaration
            for _, _, pseudo, matched in matcher.match(wrapper)
            for declaration in matched
        ]
        declarations += inline(element.get("style", ""))
        declarations.sort(key=lambda declaration: (declaration.is_important, declaration.origin))
        styles[element] = {declaration.name: declaration.value for declaration in declarations}
        for name, value in styles[element].items():
            if "var(" in value and not name.startswith(_LEFT_UNRESOLVED):
                styles[element][name] = _without_variables(value, element, styles)
    return styles


def _without_variables(value: str, element: Any, styles: Styles) -> str:
    def value_of(variable: re.Match[str]) -> str:
        around = (styles[each] for each in (element, *element.iterancestors()))
        return next((style[variable[1]] for style in around if variable[1] in style), variable[2] or "").strip()

    for _ in range(_MOST_VARIABLES_OF_VALUE):
        value = _VARIABLE.sub(value_of, value, count=1)
    return value


def _wrapped(tree: Any) -> Any:
    from cssselect2 import ElementWrapper

    class Wrapper(ElementWrapper):
        @property
        def previous_siblings(self) -> Iterator[Any]:
            """The nearest ones. The library would store a tuple of them all for each element."""
            return islice(self._backwards(), _MOST_SIBLINGS)

        def _backwards(self) -> Iterator[Any]:
            sibling = self
            while (sibling := sibling.previous) is not None:
                yield sibling

    return Wrapper.from_html_root(tree)


def _matcher(tree: Any, find_sheet: SheetFinder) -> Any:
    import cssselect2

    sheets = list(dict.fromkeys(_sheets_of(tree, cache(find_sheet))))
    rules = [*_rules(_contents_of(_BROWSER_SHEET), _BROWSER)]
    if None in sheets or tree.xpath("boolean(//script[@src])"):
        # A sheet that is missing may also have given the page another background.
        rules += _rules(_contents_of(_USUAL_SHEET + "html { background: unknown }"), _BROWSER)
    rules += [rule for sheet in sheets for rule in _rules(_contents_of(sheet or ""), _SHEET)]
    has_long_list = any(len(element) > _MOST_SIBLINGS for element in tree.iter())
    matcher = cssselect2.Matcher()
    compiled: dict[str, list[Any]] = defaultdict(list)
    names = {name for element in tree.iter() for name in names_of(element)}
    for all_selectors, declarations in rules:
        selectors = _possible(all_selectors, names)
        if selectors and selectors not in compiled and not (has_long_list and _SLOW_SELECTOR.search(selectors)):
            try:
                compiled[selectors] = cssselect2.compile_selector_list(selectors)
            except (cssselect2.SelectorError, NotImplementedError, SyntaxError, RecursionError, MemoryError):
                # A browser too skips a rule whose selector it does not know.
                continue
        for selector in compiled[selectors]:
            if selector.pseudo_element in (None, "before", "after"):
                matcher.add_selector(selector, declarations)
    return matcher


def _possible(selectors: str, names: set[str]) -> str:
    """The selectors that ask for no class or id that the page lacks. Most of a site's sheet is for its other pages."""
    if _INTRICATE.search(selectors):
        return selectors
    return ",".join(each for each in selectors.split(",") if names.issuperset(_CLASS_OR_ID.findall(each)))


def _sheets_of(tree: Any, find_sheet: SheetFinder) -> Iterator[str | None]:
    """The text of each sheet for the screen, or None for one that is missing."""
    for element in tree.xpath("(//style | //link[@href])[not(ancestor::noscript or ancestor::template)]"):
        if not _holds_on_screen(element.get("media", "")):
            continue
        if element.tag == "style":
            sheet = element.text or ""
            yield from map(find_sheet, re.findall(r"""@import\s*(?:url\()?["']?([^"')\s;]+)""", sheet))
            # Old pages and mails wrap a sheet in a comment.
            yield sheet.replace("<!--", " ").replace("-->", " ").replace("<![CDATA[", " ")
        elif element.get("rel", "").lower().split() == ["stylesheet"]:
            yield find_sheet(element.get("href"))


def _contents_of(css: Any) -> list[Any]:
    import tinycss2

    return list(tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True))


def _rules(contents: list[Any], origin: int, selectors: str = "") -> Iterator[tuple[str, list[_Declaration]]]:
    """The selectors and declarations of each rule that holds on a screen, however it is nested."""
    from tinycss2 import serialize

    if selectors and (declarations := _declarations(contents, origin)):
        yield selectors, declarations
    for rule in contents:
        if rule.type not in ("qualified-rule", "at-rule") or rule.content is None:
            continue
        prelude = serialize(token for token in rule.prelude if token.type not in ("comment", "error")).strip()
        if rule.type == "qualified-rule":
            if selectors:
                prelude = (prelude if "&" in prelude else f"& :is({prelude})").replace("&", f":is({selectors})", 1)
            yield from _rules(_contents_of(rule.content), origin, prelude)
        elif rule.lower_at_keyword == "layer":
            yield from _rules(_contents_of(rule.content), _LAYER, selectors)
        elif _holds(rule.lower_at_keyword, prelude):
            yield from _rules(_contents_of(rule.content), origin, selectors)


def _declarations(contents: Iterable[Any], origin: int) -> list[_Declaration]:
    from tinycss2 import serialize

    declarations = []
    for each in contents:
        if each.type == "declaration" and (known := _PROPERTY.fullmatch(each.lower_name)):
            value = serialize(token for token in each.value if token.type not in ("comment", "error")).strip()
            name = known[1] or known[0]
            declarations.append(
                _Declaration(name, value if name == "content" else value.lower(), each.important, origin)
            )
    return declarations


def _holds(keyword: str, condition: str) -> bool:
    if keyword == "supports":
        return not condition.startswith("not")
    return keyword == "media" and _holds_on_screen(condition)


def _holds_on_screen(queries: str) -> bool:
    for query in " ".join(queries.lower().split()).split(","):
        conditions = query.strip().removeprefix("not ").split(" and ")
        if all(map(_is_true_of_screen, conditions)) != query.strip().startswith("not "):
            return True
    return False


def _is_true_of_screen(condition: str) -> bool:
    width = _WIDTH.fullmatch(condition)
    if not width:
        return bool(_TRUE_OF_SCREEN.fullmatch(condition))
    bound, relation, number, unit = width.groups("")
    pixels = float(number) * (_PIXELS_OF_EM if unit.endswith("em") else 1)
    return pixels <= _SCREEN_WIDTH if bound == "min-" or ">" in relation else pixels >= _SCREEN_WIDTH
