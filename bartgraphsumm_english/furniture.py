"""What a page has besides its text.

A *notice* is certainly no part of the text, so cleaning removes it. Other *furniture*, such as a caption, a byline or
an appeal to the reader, is told less surely: it stays in what a model reads, but is never chosen for a summary.
"""

import re

from bartgraphsumm_english.lexicon import REPORTING_FORMS, any_of
from bartgraphsumm_english.points import has_deadline, is_amendment
from bartgraphsumm_english.sentences import ends_sentence
from bartgraphsumm_english.words import count_words, one_line

# A web archive shows these in place of the page, so the whole of a short document goes with them.
_CRAWL_NOTICE = re.compile(
    r"""starting\ in\ 1996,?\ alexa\ internet | these\ crawls\ are\ part\ of\ an\ effort
    | the\ seeds?\ (?:list\ )?for\ (?:this\ crawl|wide\d+) | this\ crawl\ was\ run\ (?:at|with)
    | the\ warc\ files\ associated | web\ wide\ crawl\ with\ initial\ seed | crawl\ start\ date
    | this\ "?survey"?\ crawl | crawls?\ of\ outlinks\ from | crawls?\ performed\ by\ (?:ia|(?:the\ )?internet\ archive)
    | archive-it\ partner\ (?:since|\d) | web\ collections?\ curated .{0,200} archive-it
    | crawl\ data\ (?:donated|from) .{0,80} (?:alexa|internet\ archive|not\ publicly\ accessible)
    | a\ daily\ crawl\ of\ more\ than | (?:focused|wide|survey)\ crawls\ are | to\ use\ archivebot,\ drop\ by
    | formed\ in\ 2009,\ the\ archive\ team | archivebot\ is\ an\ irc\ bot""",
    re.IGNORECASE | re.VERBOSE,
)
_MOST_WORDS_OF_CRAWL_NOTICE = 600
# A notice opens its document; an article about web archives may quote one further down.
_NOTICE_WITHIN_CHARACTERS = 400

_NOTICE_WITHIN_LINE = re.compile(
    r"""tweet\ with\ a\ location(?=\s*(?:you\ can\ add|$))
    | you\ can\ add\ location\ information\ to\ your\ tweets .{0,250}? location\ history\ ?\.?(?:\s*learn\ more)?
    | we['’]ve\ detected\ that\ javascript\ is\ disabled .{0,120}? legacy\ twitter\ ?\??
    | add\ a\ location\ to\ your\ tweets
    | when\ you\ tweet\ with\ a\ location,\ twitter\ stores .{0,250}? location\ history\ ?\.?(?:\s*learn\ more)?
    | (?:add\ this\ (?:tweet|video)\ to\ your\ website|embed\ this\ (?:tweet|video)) .{0,80}? learn\ more
    | advertisement\ continue\ reading\ the\ main\ story
    | rating\ is\ available\ when\ the\ video\ has\ been\ rented\ ?\.
    | this\ feature\ is\ not\ available\ right\ now\ ?\.\ please\ try\ again\ later\ ?\.
    | please\ enable\ javascript\ to\ (?:watch|view)\ this\ video\.?
    | breaking\ news\ emails\ get\ breaking\ news\ alerts .{0,120}? weekday\ mornings\ ?\.""",
    re.IGNORECASE | re.VERBOSE,
)
_NOTICE = re.compile(
    r"""[\W_]* (?: advertisement | story\ continue[ds]\ below(?:\ advertisement)? | continue\ reading(?:\ below)?
    | read\ more | photo | text\ size | skip\ to\ (?:main\ )?content | newsletter\ sign\ up\ continue\ reading.*
    | sign\ up\ (?:for|to)\ .{0,80}newsletters? )? [\W_]*""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_NOTICE = 600
_NOTICE_OF_RIGHTS = re.compile(r"(?i)\s*(?:©|\(c\) ?\d{4}|copyright (?:©|\(c\)|\d{4})|all rights reserved(?!,? [a-z]))")
# A page's number, a draft's date, and the code of a web page.
_PAGE_MATTER = re.compile(r"^\d+\w?\W*$|\d/\d\d?/\d\d|\w = \S|[{}]|</?\w+>|https?:", re.IGNORECASE)

# A longer line is more likely a whole article that lost its line breaks than one caption.
_LONGEST_CAPTION = 90

# A credit is set off from the words around it. An agency that is the subject or object of a sentence is its story.
_AGENCY = r"(?i:(?:ap|afp|reuters|staff|pool)\ photo|getty\ images)\b"
_PICTURE = r"(?:[Pp]hoto(?:graph)?s?|[Ii]mage|[Pp]icture|[Ii]llustration|PHOTOS?|IMAGE)"
_PICTURE_CREDIT = re.compile(
    rf"""{_AGENCY}\ ?/ | /\ ?(?i:getty)\b | REUTERS/ | (?:^|[.!?]\ |via\ ) {_AGENCY} [)\]\ ]*$
    | (?:[(\[|]\ ?|,\ (?={_AGENCY}\))|Image\ |Close\ ) {_AGENCY} (?!['’]|,?\ [a-z])
    | (?:^|[(\[|]\ ?|[.!?]\ |\b(?=[A-Z])) {_PICTURE} (?:(?i:\ credit)?\ ?: | \ (?i:by|courtesy)\b(?!\ (?!of)[a-z]))
    | [(\[]\ ?(?i: credit\ ?: | (?:photo|image)\ ?(?:/|via\b|credit\b) | associated\ press\ ?\) )
    | \b(?i: (?:hide|toggle)\ caption\b | enlarge\ this\ image\b | file\ photo\ ?[,:] ) | \bImage\ copyright\b
    | ^(?:FILE\ ?[-–—:] | (?i:file\ photo)\b)""",
    re.VERBOSE,
)
# Each credit has one of these, which are far quicker to seek.
_WORD_OF_CREDIT = re.compile("photo|image|picture|illustration|getty|reuters|credit|press|caption|file")
_TABLE_CAPTION = re.compile(r"(?:Table|Figure|Chart) [\d.]+[:.]")
_CAPTION = re.compile(
    r"""\b(?:Image|Media|Photo)\ [Cc]aption\b | ^In\ this\ .{0,40}\b(?:photo|image)\b
    | \b[Tt]his\ [^.]{0,40}\b(?:photo|image)\ (?:provided|released|shows|taken|made)
    | \bis\ seen\ in\ this\b
    | \b[Ff]rom\ left(?:[,:)]|\ [A-Z]) | \(\ ?[Pp]ictured[^)]{0,30}\)
    | [A-Z][\w'’.-]{1,30} (?: ,\ (?:left|right|center|pictured)\ ?, | \ \(\ ?(?i:l|left|right|center)\ ?\) )""",
    re.VERBOSE,
)
# A caption says so itself. Where someone else is cited for it, the picture is the news.
_IS_PICTURED = re.compile(rf"(?=.*\bis pictured\b)(?!.*{any_of((*REPORTING_FORMS, 'say'))})")
# What a page says of itself, in words that nothing else has.
_IMPRINT = re.compile(
    r"""\b(?: all\ rights\ reserved(?!,?\ [a-z]) | (?:we|(?:this|our)\ site)\ uses?\ cookies(?!\ from)
        | our\ use\ of\ cookies | may\ not\ be\ published,\ broadcast
        | contributed\ (?:to\ this\ (?:report|story|article)|reporting) | (?:additional\ reporting|;\ editing)\ by
        | skip\ (?:in\ skip|ad) | media\ playback | pic\.twitter | t\.co | share\ this\ (?:story|article)
        | this\ (?:story|article|post)\ (?:has\ been\ |was\ (?:last\ )?|will\ be\ )?
          (?: originally | contains | first\ (?:appeared|published|ran)
            | (?:updated|corrected|amended|edited)(?!\ to\ (?:say|show))) )\b
    | © | ^\(reporting\ by\ """,
    re.IGNORECASE | re.VERBOSE,
)
_TIME_STAMP = re.compile(
    r"""(?i:(?:last\ )?(?:updated|published|posted))
    (?: \W+ (?: [A-Z][A-Za-z]{1,8} | \d\w* | at | on | [ap]\.?m )\b ){2,14} \W*""",
    re.VERBOSE,
)
# An order, which "Share prices fell" and "Tap water is safe" are not.
_CALL = re.compile(
    r"""[^\w"“'‘]*(?:please\ |or,\ )?(?: subscribe | sign\ (?:up|in) | log\ ?in | click | scroll\ down | check\ out
        | (?:tap|follow|join|e-?mail|share|read|see|download|watch|get)
          \ (?:us|him|her|me|it|this|the|our|a|on|here|more|also|next|@\w+|(?-i:[A-Z]\w*))
        | like\ us | (?:keep|stay)\ up.to.date | for\ more\ (?:on|information|news) )\b(?![-'’])""",
    re.IGNORECASE | re.VERBOSE,
)
_OF_A_SITE = re.compile(
    r"""\b(?: newsletters? | inbox | (?:latest|breaking|more|top)\ (?:\w+\ )?(?:news|stories|headlines) | twitter
        | facebook | instagram | youtube | (?:un)?subscribe | (?:read|see)\ (?:more|also|next)
        | full\ (?:story|article) | our\ app )\b | \ @\w
    | ^\W*(?:click|watch|read|tap)\ (?:it\ )?here\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
_TEASER = re.compile(
    r"\W*(?:related|more|also|watch|read|see|video|photos)(?: (?:more|also|next|video|stor\w+|\w+ about))?:",
    re.IGNORECASE,
)
# These are the point of many a letter.
_TO_THE_READER = re.compile(
    r"""\b(?: click\ here | our\ (?:\w+\ ){0,3}newsletters? | your\ (?:inbox|browser|subscription)
        | our\ (?:privacy\ policy|terms\ of) | can\ be\ reached\ at | editor['’]s\ note
        | follow\ .{0,40}\ on\ (?:twitter|facebook|instagram) )\b | \ \|\ """,
    re.IGNORECASE | re.VERBOSE,
)
_ADDRESS = re.compile(r"(?<!\S)\S{0,64}(?:\w@\w+\.\w|https?://)\S*")
_LOWER_CASE_WORD = re.compile(r"\b[a-z]+\b")
# With fewer beside an address, a line is only that address and its label.
_FEWEST_WORDS_BESIDE_ADDRESS = 3
_POINTER_TO_LINK = re.compile(r"(?i)\bclick\b|\bhere\.|\bread more\b|\bfull (?:story|article|piece|post|column)\b")
_BYLINE = re.compile(r"(?:By|BY) [A-Z][\w.'’-]* [A-Z][\w.'’-]*(?:$|[ ,]+(?:[A-Z]|and [A-Z])[^a-z]?[\w. ]{0,40}$)")


def is_crawl_notice(document: str) -> bool:
    """Whether a whole document is what a web archive shows in place of a page."""
    opening = document[:_NOTICE_WITHIN_CHARACTERS]
    return bool(_CRAWL_NOTICE.search(opening)) and count_words(document) <= _MOST_WORDS_OF_CRAWL_NOTICE


def is_notice(line: str) -> bool:
    """Whether a line is nothing but "Advertisement", a call to sign up, a row of dashes or the like."""
    return len(line) <= _LONGEST_NOTICE and bool(_NOTICE.fullmatch(line) or _CRAWL_NOTICE.match(line))


def without_notices(line: str) -> str:
    """A line without what an embedded tweet or video says of itself, in single spaces."""
    return one_line(_NOTICE_WITHIN_LINE.sub(" ", line))


def is_notice_of_rights(text: str) -> bool:
    return bool(_NOTICE_OF_RIGHTS.match(text))


def is_page_matter(text: str) -> bool:
    """Whether a script's sentence came from the page or the site on which the script was printed."""
    return bool(_PAGE_MATTER.search(text))


def is_caption(line: str) -> bool:
    """Whether a line opens with a figure's number, or has a picture's credit, which makes the rest its caption."""
    return bool(_TABLE_CAPTION.match(line)) or (_has_credit(line) and count_words(line) <= _LONGEST_CAPTION)


def _has_credit(text: str) -> bool:
    return bool(_WORD_OF_CREDIT.search(text.lower()) and _PICTURE_CREDIT.search(text))


def is_furniture(sentence: str, is_in_news: bool = False) -> bool:
    """Whether a sentence is a picture's credit or caption, a byline, a bare address, or a site's appeal to its reader.

    News does not speak to its reader, so there any appeal is furniture. In a letter, it may be the point.
    """
    if _BYLINE.match(sentence) or _TIME_STAMP.fullmatch(sentence) or is_notice_of_rights(sentence):
        return True
    if is_amendment(sentence):
        return False
    if _has_credit(sentence) or _CAPTION.search(sentence) or _IS_PICTURED.match(sentence) or _IMPRINT.search(sentence):
        return True
    beside_address, addresses = _ADDRESS.subn("", sentence) if "@" in sentence or "://" in sentence else (sentence, 0)
    if addresses and len(_LOWER_CASE_WORD.findall(beside_address)) < _FEWEST_WORDS_BESIDE_ADDRESS:
        return True
    is_call = bool(_CALL.match(sentence)) and not has_deadline(sentence)
    if is_call and _OF_A_SITE.search(sentence):
        return True
    if (_TEASER.match(sentence) or (addresses and is_in_news)) and not ends_sentence(sentence):
        return True
    return is_in_news and bool(is_call or _TEASER.match(sentence) or _TO_THE_READER.search(sentence))


def may_point_to_link(sentence: str) -> bool:
    """Whether a sentence is like "See the letter here." This also takes "He lives here.", so it is a wide net."""
    return bool(_POINTER_TO_LINK.search(sentence))
