"""Where quotations start and end."""

import re

_MARK = re.compile(r"""["“”]|``|''""")
_CLOSING_MARKS = {'"': '"', "“": "”", "``": "''"}


def split_quoted(text: str) -> tuple[str, str | None]:
    """The text with each quotation reduced to one `"`, and the mark that the last one lacks.

    That mark is "" if none is lacking, and None if a quotation ends that did not start here.
    """
    outside = []
    lacking = ""
    position = 0
    for mark in _MARK.finditer(text):
        if not lacking:
            if not _may_open(text, mark):
                return text, None
            outside.append(text[position : mark.start()] + '"')
            lacking = _CLOSING_MARKS[mark[0]]
        elif _may_close(text, mark):
            lacking = ""
        else:
            return text, None
        position = mark.end()
    if not lacking:
        outside.append(text[position:])
    return "".join(outside), lacking


def closed(text: str, lacking: str) -> str:
    """The text with the mark that it lacks, and with straight marks throughout if it mixes both kinds."""
    text += lacking
    return re.sub("[“”]", '"', text) if '"' in text else text


def _may_open(text: str, mark: re.Match[str]) -> bool:
    before = text[mark.start() - 1 : mark.start()]
    after = text[mark.end() : mark.end() + 1]
    ends_a_word = bool(before.strip()) and not after.isalnum() and before not in "([—–-:"
    return mark[0] in _CLOSING_MARKS and not ends_a_word


def _may_close(text: str, mark: re.Match[str]) -> bool:
    starts_a_word = text[mark.start() - 1].isspace() and text[mark.end() : mark.end() + 1].isalnum()
    return mark[0] not in ("“", "``") and not starts_a_word
