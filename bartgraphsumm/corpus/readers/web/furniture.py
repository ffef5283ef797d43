"""A web page's menus, footers and the like, told by their tags, their names and their places."""

import re
from typing import Any

from bartgraphsumm.corpus.readers.web.hidden import ASIDE, set_aside, words_within
from bartgraphsumm.corpus.readers.web.parsing import BLOCK_TAGS, HEADINGS, names_of
from bartgraphsumm_english.furniture import is_notice_of_rights
from bartgraphsumm_english.words import words_of

_TAGS_AND_ROLES = {
    **dict.fromkeys(("nav", "navigation", "menubar", "search"), "menu"),
    **dict.fromkeys(("footer", "contentinfo"), "page footer"),
    **dict.fromkeys(("doc-endnotes", "doc-footnote"), "footnote"),
    "doc-toc": "table of contents",
    "figcaption": "caption",
}
# The classes and ids of each kind of furniture, in lower case and without hyphens.
_NAMES = {
    "menu": r"nav(?:igation|bar|links|header|footer)?|(?<=\w)menu|breadcrumbs?|pagination",
    "page footer": "footer|copyright",
    "sidebar": "sidebar|widgets?",
    "readers' comments": "comments(?:area|section|list)?|commentlist|disqusthread",
    "cookie notice": r"cookies?(?:banner|bar|consent|notice|popup)|consentbanner",
    "advertisement": r"ads?|advert(?:isement)?|promo|newsletter(?:signup|form)",
    "link": r"related(?:posts|articles|stories|links|content)|(?:share|social)(?:buttons|links|bar|tools|share)",
    "footnote": "(?:sd)?footnotes?|ftn|edn|reflist",
    "comment": "msocomtxt",
    "table of contents": "toc",
}
_NAMED = {reason: re.compile(f"(?:site|page|main|global|top)?(?:{names})") for reason, names in _NAMES.items()}
# On a site, one of these as part of a name is a hint.
_HINT = re.compile(
    r"""(?<![a-z])(?: aside | sidebar | footer | nav\w* | menu | widgets? | share | sharing | social
    | related | comments? | cookies? | consent | newsletter | subscribe | promo | ads?
    | caption | credit | byline | bio | author )(?![a-z])""",
    re.VERBOSE,
)
# Each opens with a link back to its place in the text.
_NOTES_OF_GOOGLE_DOCS = {"#ftnt_ref": "footnote", "#cmnt_ref": "comment"}
_LEAST_SHARE_WITH_HEADLINE = 0.25
_LARGEST_SHARE_OF_FURNITURE = 0.9
_MOST_WORDS_OF_NOTICE = 40
_MOST_WORDS_OF_FOOTER = 100
_LARGEST_SHARE_OF_FOOTER = 0.4
_FEWEST_PARAGRAPHS_OF_ARTICLE = 3


def mark_named_furniture(tree: Any) -> None:
    """What holds the headline and much of the text is no furniture, whatever it is called."""
    for start, reason in _NOTES_OF_GOOGLE_DOCS.items():
        for note in tree.xpath(f"//div[p[1]/a[starts-with(@href, '{start}')]]"):
            set_aside(note, reason)
    words = words_within(tree)
    for element in tree.iterdescendants():
        if element.tag == "button" and element.get("role") is None and not _is_part_of_text(element):
            set_aside(element, "button")
        elif not element.get(ASIDE) and (reason := _kind_of_furniture(element)):
            most = _LARGEST_SHARE_OF_FURNITURE if element.find(".//h1") is None else _LEAST_SHARE_WITH_HEADLINE
            if words_within(element) < most * words:
                set_aside(element, reason)


def may_be_furniture(element: Any) -> bool:
    """Whether an element's name hints at furniture, and is not just its heading, as "public-comment" may be."""
    hints = [name for name in names_of(element) if _HINT.search(name.lower())]
    return element.tag == "aside" or any(not _is_named_after_heading(element, name) for name in hints)


def mark_blocks_after_article(headline: Any, is_site: bool) -> None:
    """Take for a footer the few words in other blocks after the one that holds the headline and most of the text."""
    holders = (each for each in headline.iterancestors() if len(each.findall(".//p")) >= _FEWEST_PARAGRAPHS_OF_ARTICLE)
    article = next(holders, None)
    if article is None or (article.getnext() is not None and not is_site):
        return
    after = [block for block in article.xpath("ancestor-or-self::*/following-sibling::*") if not block.get(ASIDE)]
    # A stray end tag, or an advertisement between two blocks of one class, parts an article too.
    goes_on = any(_has_structure(block) or article.get("class") in block.xpath(".//@class") for block in after)
    if not goes_on and sum(map(words_within, after)) <= min(_MOST_WORDS_OF_FOOTER, words_within(article)):
        for block in after:
            set_aside(block, "page footer")


def mark_notice_of_rights(tree: Any) -> None:
    """Take for a footer a notice of rights in the page's last words, with any small block that is made for it."""
    most_words = min(_MOST_WORDS_OF_FOOTER, _LARGEST_SHARE_OF_FOOTER * words_within(tree))
    words = 0
    for text in reversed(tree.xpath(".//text()")):
        words += len(text.split())
        if words > _MOST_WORDS_OF_NOTICE:
            return
        block = text.getparent()
        if not text.is_tail and block.tag in BLOCK_TAGS and is_notice_of_rights(text):
            around = [] if block.xpath("ancestor::article | ancestor::main") else block.iterancestors()
            plain = [block, *(each for each in around if not _has_structure(each))]
            if small := [each for each in plain if words_within(each) <= most_words]:
                set_aside(small[-1], "page footer")
            return


def _kind_of_furniture(element: Any) -> str:
    if element.tag == "footer" and element.getparent().tag == "blockquote":
        return ""
    if reason := _TAGS_AND_ROLES.get(element.tag) or _TAGS_AND_ROLES.get(element.get("role")):
        return reason
    # LibreOffice marks them so.
    if element.tag == "div" and element.get("title") in ("header", "footer"):
        return f"page {element.get('title')}"
    # A section is named after its heading, whatever that says.
    is_section = element.tag == "section" and element.get("class") is None
    if is_section or element.tag not in BLOCK_TAGS or element.tag in (*HEADINGS, "body", "tr", "td", "th"):
        return ""
    names = ["".join(filter(str.isalpha, name.lower())) for name in names_of(element)]
    return next((reason for reason, named in _NAMED.items() if any(map(named.fullmatch, names))), "")


def _is_part_of_text(button: Any) -> bool:
    """A button that opens a fold is its heading, and one within a sentence is some of its words."""
    return button.getparent().tag in (*HEADINGS, "dt") or (button.getparent().tag == "p" and bool(button.tail))


def _is_named_after_heading(element: Any, name: str) -> bool:
    heading = element if element.tag in HEADINGS else next(element.iterchildren(*HEADINGS), None)
    words = words_of(name.replace("_", " "))
    return heading is not None and len(words) > 1 and set(words) <= set(words_of(heading.text_content()))


def _has_structure(block: Any) -> bool:
    """A footer that no tag or name marks is a plain block of a few paragraphs."""
    marks = block.iter(*HEADINGS, "section", "ol", "table", "input", "blockquote")
    return block.tag in ("p", "ul", "dl") or next(marks, None) is not None
