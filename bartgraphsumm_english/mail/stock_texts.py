"""What servers and lawyers add to every mail: disclaimers, warnings about its sender and the footers of lists.

A mail may itself be about secrets or viruses. So a stock text must speak of the very mail that it is in, and have
nothing that is particular to that mail. In doubt a paragraph is the writer's.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from bartgraphsumm_english.mail.notes import CLOSING, DATE, MONEY, POSTSCRIPT, WEEKDAY, is_greeting, is_sign_off
from bartgraphsumm_english.sentences import ends_sentence, split_sentences
from bartgraphsumm_english.terms import has_words
from bartgraphsumm_english.words import count_words

_DISCLAIMER, _WARNING, _FOOTER = "disclaimer", "warning about the sender", "footer of a mailing list"


def _any_phrase(*phrases: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(phrases)})", re.IGNORECASE)


_THIS_MAIL = _any_phrase(
    r"this (?:[\w-]+ ){0,2}?(?:e-?mail|message|note|communication|transmi\w+|correspondence)",
    r"information (?:transmitted|contained herein)",
    r"(?:e-?mail|internet) (?:transmission|communication)s?",
)
# A writer may call her own mail confidential, but does not speak to someone who got it by mistake.
_TO_A_STRANGER = _any_phrase(
    r"(?:are|is) not (?:the|an?) (?:\w+ )?(?:recipient|addressee)|not (?:meant|intended) for you\b",
    r"(?:(?:intended|meant) (?:only|solely|exclusively) for|(?:sole|exclusive) use of) .{0,80}"
    r"(?:recipient|addressee|addressed|person named)",
    r"for the (?:named \w+|addressee\S*|\w+ recipient\S*) (?:alone|only)",
    rf"(?:if|should) .{{0,30}}\b(?:it|this|{_THIS_MAIL.pattern})(?: \w+){{0,4}} (?:in error|by mistake|by accident)",
)
_LEGAL_MATTER = _any_phrase(
    "confiden|privilege|virus|malware|liab|not constitute|may be monitored|intended (?:only|solely)",
    "disclaim|(?:legal|tax|investment) advice",
)
_MARKED_SECRET = _any_phrase(r"^\W*(?:privileged|private|confidential) (?:and|&) (?:confidential|privileged)")
_LEGAL_WORD = _any_phrase(
    "confiden|privilege|proprietary|private|legally|copyright|all rights|privacy|personal data|public record",
    "intended|recipient|addressee|the sender|in error|notify|delet|destroy|erase",
    "prohibit|unauthori|unlawful|forbidden|must not|disclos|distribut|disseminat|cop(?:y|ied|ies)|reliance",
    "disclaim|liab|responsib|warrant|guarantee|waive|binding|constitute|contract|authority|advice|opinions",
    "virus|malware|secure|intercept|monitor",
)
_FORMULA = _any_phrase(
    r"environment before print|^think before you print[.!]",
    rf"{_THIS_MAIL.pattern},? (?:and|including) any (?:files|attachments).{{0,40}} (?:confidential|privileged)",
    rf"{_THIS_MAIL.pattern} has been (?:checked|scanned|swept) (?:for|by)",
    rf"nothing (?:\w+ )?in {_THIS_MAIL.pattern} .{{0,60}}(?:constitute|deemed|construed|binding)",
    r"(?:views|opinions) (?:\w+ ){0,3}(?:expressed|presented) .{0,150}not necessarily",
    rf"(?:views|opinions) (?:\w+ )?in {_THIS_MAIL.pattern} are (?:\w+ )?(?:my own|those of the)",
    rf"accepts? (?:no )?(?:liability|responsibility) for any .{{0,80}}{_THIS_MAIL.pattern}",
)
_OF_THE_FIRM = _any_phrase(
    r"registered (?:in (?:england|scotland|wales|\w* ?ireland)|office|charity|address)",
    r"(?:company|vat|charity) (?:reg\w*\.? )?(?:no|number)\W{1,3}[A-Z]{0,2} ?\d",
    r"authori[sz]ed .{0,60}regulated by|limited liability partnership",
    r"(?:accepts? no|not accept(?: any)?) (?:liability|responsibility) (?:for any|if you)\b",
    r"calls (?:\w+ ){1,4}(?:recorded|monitored) for",
    r"will (?:never|not) .{0,60}(?:your password|bank details .{0,20}mail)",
)
_OF_THE_SENDER = _any_phrase(
    rf"{_THIS_MAIL.pattern} (?:originate[ds]|came|comes|is|was sent) from (?:\w+ ){{0,2}}(?:outside|external)\b",
    r"^\W*(?:(?:caution|warning)\W+)?external(?: e-?mail| sender| message)?\W*(?:$|use caution|do not click)",
    r"don['’]t often get e-?mail from \S+@",
)
_OF_THE_LIST = _any_phrase(
    r"you(?: are|['’]re)? receiv\w+ this (?:[\w-]+ )?because you(?: are| have|['’]\w+)? (?:subscr|sign|opt|a member)",
    r"(?:^|(?<=\. ))to unsubscribe(?:[,:]| from| send| click| please| e-?mail| visit).{0,150}(?:@|http|here|link)",
    r"(?:^|[|·•] )unsubscribe\W*(?:$|here|from this|http|[|·•])",
    r"^[\w.-]+ mailing list(?:$| --| \S+@)|^this e-?mail was sent to \S+@",
    r"^(?:©|copyright [©\d]).{0,80}all rights reserved\W*$",
)
_AROUND_WARNING = _any_phrase("link|attachment|click|caution|sender|suspicious|phish|password|learn why")
_AROUND_FOOTER = _any_phrase(r"unsubscribe|preferences|opt.out|no longer wish|http|©|all rights|receiv\w+ \w+ e-?mail")
_BANNER = _any_phrase(r"^view (?:this \w* ?|it )?in (?:your |a )?(?:web )?browser\W*(?:$|http)")
_TITLE = _any_phrase(
    r"^\W{0,80}(?:\w+ )?(?:disclaimer|(?:confidentiality|legal|privacy|important) (?:notice|note|statement))\W*(?:$|:)"
)
_OF_THE_MOMENT = re.compile(
    rf"\bI\b|\b(?:today|tomorrow|yesterday|tonight|(?:this|next|last) week)\b|{DATE.pattern}"
    r"|\b(?:ha(?:s|ve) (?:moved|changed)|(?:is|are) now)\b"
)
_MOST_WORDS_OF_SHORT_LINE = 16
_MOST_WORDS_OF_STOCK_TEXT = 600
# A disclaimer has so many legal words, or few if it stands under the writer's name or speaks to a stranger.
_FEW_LEGAL_WORDS, _MANY_LEGAL_WORDS = 2, 4
_LEAST_SHARE_OF_LEGAL_SENTENCES = 0.6


class _Place(Enum):
    """Where a paragraph stands in a mail."""

    HEAD = auto()
    MESSAGE = auto()
    UNDER_NAME = auto()


def may_start_stock_text(line: str) -> bool:
    return bool(_THIS_MAIL.match(line) or _TITLE.match(line))


def stock_reasons(paragraphs: Sequence[str]) -> list[str]:
    """For each paragraph of a mail, the sort of stock text that it is, or "" if it is the writer's."""
    reasons = [""]
    place = _Place.HEAD
    closing = max((number for number, text in enumerate(paragraphs) if CLOSING.fullmatch(text)), default=0)
    for number, (before, text) in enumerate(pairwise(["", *paragraphs])):
        is_titled = bool(_TITLE.fullmatch(before))
        is_announced = before.endswith(":") and not is_titled and not reasons[-1]
        reason = ""
        if not (is_announced or POSTSCRIPT.match(text)):
            goes_on = reasons[-1] in (_DISCLAIMER, _FOOTER) and _goes_on(text, before, place)
            reason = _reason_for(text, place) or (reasons[-1] if goes_on else "")
        if is_titled and reason == _DISCLAIMER:
            reasons[-1] = reason
        reasons.append(reason)
        place = place if reason else _place_after(text, place, may_be_name=number >= closing)
    return reasons[1:]


def _place_after(text: str, place: _Place, may_be_name: bool) -> _Place:
    """Above "Kind regards,", what looks like a name is a heading."""
    if not has_words(text) or is_greeting(text) or POSTSCRIPT.match(text):
        return place
    is_signed = place is _Place.UNDER_NAME or (place is _Place.MESSAGE and may_be_name and is_sign_off(text))
    return _Place.UNDER_NAME if is_signed and _is_short(text) else _Place.MESSAGE


def _reason_for(text: str, place: _Place) -> str:
    if count_words(text) > _MOST_WORDS_OF_STOCK_TEXT:
        return ""
    is_under_name = place is _Place.UNDER_NAME
    if _is_particular(text):
        return _DISCLAIMER if is_under_name and _TO_A_STRANGER.search(text) and _is_disclaimer(text, place) else ""
    if _says_only(text, _OF_THE_SENDER, _AROUND_WARNING):
        return _WARNING
    if _says_only(text, _BANNER if place is _Place.HEAD else _OF_THE_LIST, _AROUND_FOOTER):
        return _FOOTER
    if _is_disclaimer(text, place) or (is_under_name and _OF_THE_FIRM.search(text)):
        return _DISCLAIMER
    return ""


def _goes_on(text: str, above: str, place: _Place) -> bool:
    """Whether a paragraph is more of the disclaimer or the footer above it."""
    if place is _Place.HEAD or _is_particular(text):
        return False
    # What looks like a name may be a heading, so words of any sort follow only a plain disclaimer.
    if place is _Place.UNDER_NAME and _TO_A_STRANGER.search(above):
        return True
    return _is_short(text) or any(sign.search(text) for sign in (_OF_THE_FIRM, _LEGAL_WORD, _AROUND_FOOTER))


def _is_disclaimer(text: str, place: _Place) -> bool:
    is_to_stranger, is_formula = _TO_A_STRANGER.search(text), _FORMULA.search(text)
    is_under_name = place is _Place.UNDER_NAME
    is_about_mail = _THIS_MAIL.search(text) or (is_under_name and _MARKED_SECRET.search(text))
    if not (is_to_stranger or is_formula or (is_about_mail and _LEGAL_MATTER.search(text))):
        return False
    if is_under_name and is_to_stranger and _LEGAL_WORD.search(text):
        return True
    signs = (_LEGAL_WORD, _THIS_MAIL, _TO_A_STRANGER, _FORMULA, _OF_THE_FIRM)
    are_legal = [any(sign.search(sentence) for sign in signs) for sentence in _sentences_in(text)]
    is_mostly_legal = are_legal[0] and sum(are_legal) >= _LEAST_SHARE_OF_LEGAL_SENTENCES * len(are_legal)
    fewest = _FEW_LEGAL_WORDS if is_under_name or is_to_stranger else _MANY_LEGAL_WORDS
    has_legal_words = len(set(_LEGAL_WORD.findall(text.lower()))) >= fewest
    return is_mostly_legal and bool(has_legal_words or is_formula or (is_to_stranger and is_about_mail))


def _says_only(text: str, telling: re.Pattern[str], around: re.Pattern[str]) -> bool:
    """Whether a paragraph has a telling phrase, and no sentence but those that usually stand around it."""
    if not telling.search(text):
        return False
    return all(telling.search(sentence) or around.search(sentence) for sentence in _sentences_in(text))


def _is_particular(text: str) -> bool:
    return any(sign.search(text) for sign in (_OF_THE_MOMENT, WEEKDAY, MONEY))


def _sentences_in(text: str) -> list[str]:
    """A paragraph's sentences, without those such as "Thank you."."""
    return [sentence for sentence in split_sentences(text) if count_words(sentence) > 2] or [text]


def _is_short(text: str) -> bool:
    """Whether a line may be a job's title, an address or a rule."""
    is_sentence = ends_sentence(text) and sum(word.islower() for word in text.split()) > 1
    return count_words(text) <= _MOST_WORDS_OF_SHORT_LINE and not is_sentence
