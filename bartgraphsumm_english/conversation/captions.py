"""Captions in SubRip, WebVTT, SBV and the forms that recorders print: their times, and their lines without markup.

Libraries refuse the short times of Teams, and take "< 5 or >" for a tag.
"""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bartgraphsumm_english.blocks import Block, Role
from bartgraphsumm_english.labels import label_of, name_line
from bartgraphsumm_english.labels.speaker_names import is_full_name, names_someone
from bartgraphsumm_english.labels.stamps import WITHOUT_DIRECTION_MARKS, seconds_in
from bartgraphsumm_english.sentences import ends_sentence
from bartgraphsumm_english.words import one_line

# An article about captions quotes a few, among much else.
_LONGEST_HEAD = 600
_MOST_LINES_OF_CAPTION = 8

_TIME = r"\d{1,3}(?::\d\d?){1,3}(?:[.,]\d+)?"
_TIMING = re.compile(
    rf"""^[\ \t]* (?: ({_TIME}) [\ \t]*-{{1,2}}>[\ \t]* {_TIME} (?:[\ \t]+\w+:\S+)* [\ \t]*$
    | (\d+:\d\d:\d\d\.\d+),{_TIME} [\ \t]*$
    | \[({_TIME})\ -{{1,2}}>\ {_TIME}\] | \[(\d+)\.\d+s\ ->\ [\d.]+s\] )""",
    re.MULTILINE | re.VERBOSE,
)
# A transcript that was copied from a video's page has a time above or before each line. A timetable starts later.
_TIME_ABOVE = re.compile(r"^((?:\d{1,3}:)?\d{1,3}:\d\d) *$", re.MULTILINE)
_TIME_BEFORE = re.compile(rf"^\[({_TIME})\]", re.MULTILINE)
# YouTube also writes each time out for screen readers, as in "1:061 minute, 6 secondsSo we left".
_UNIT = r"(?:1 (?:hour|minute|second)|\d\d? (?:hours|minutes|seconds))"
_TIME_TWICE = re.compile(rf"(?<!\S)((?:\d\d?:)?\d\d?:\d\d){_UNIT}(?:, {_UNIT})*")
_OPENINGS = {
    _TIME_TWICE: re.compile(rf"(?s).{{0,{_LONGEST_HEAD}}}?\d:\d\d{_UNIT}"),
    _TIME_ABOVE: re.compile(r"\s*(?:.{1,100}\n(?=0:0))?(?:0?0:[\d:]{2,5} *\n.+\n+){2}(?:.+\n)?\d+:\d\d"),
    _TIME_BEFORE: re.compile(rf"\s*(?=\[0?0:)\[{_TIME}\].+\n+\[{_TIME}\]"),
}
_SIGN_OF_SPEECH = re.compile(r"^[a-z]|\n|[.,]$")
_FEWEST_CAPTIONS_OF_CHAPTER = 3
_WEBVTT_HEAD = re.compile(r"\s*WEBVTT\b.*(?:\n(?!.*-->).+)*")
_NOT_SHOWN = re.compile(r"\n\n(?P<kind>NOTE|STYLE|REGION)(?=\s)(?P<text>.*(?:\n(?!.*-->).+)*)")
# Webex names the speaker where other programs only number the caption.
_NAME_ABOVE_TIMING = re.compile(r'^\d+ "(?P<name>[^"<>\n]+)"(?: \(\d+\))?\n(?P<timing>.*-->.*)\n', re.MULTILINE)
# The end of a file that was cut short.
_CUT_TIMING = re.compile(rf"\n\n(?:.+\n)?{_TIME} --.*\s*\Z")
_GENERATED_ID = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}\S*")

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?(?:\s+([^<>]*))?>")
_LINE_BREAK = re.compile(r"<br ?/?>|\\N")
_MARKUP = re.compile(
    rf"""</?(?:[ibusc]|em|strong|ruby|rt)(?:\.[^\s<>]*)?> | </?(?:font|span|lang)\b[^<>]*> | </v> | <{_TIME}>
    | \{{\\[^{{}}]*\}} | \{{/?[ibu]\}}""",
    re.IGNORECASE | re.VERBOSE,
)
_LEAST_SHARE_ROLLED = 0.3
_FEWEST_WORDS_ROLLED = 3
_MOST_WORDS_ROLLED = 40


class Shown(NamedTuple):
    """A line of a caption, and the voice that a tag gives it."""

    voice: str
    text: str


class Caption(NamedTuple):
    """What comes on the screen at one time."""

    seconds: int
    lines: list[Shown]


class Captions(NamedTuple):
    """A file's captions, with any lines above the first, and the comments or chapters' titles among them."""

    head: list[str]
    captions: list[Caption]
    notices: list[Block]


def captions_in(text: str, is_expected: bool = False) -> Captions | None:
    """A text's captions, in which a line that rolls up comes once. None if it has none, or only quotes a few."""
    text = text.replace("\r\n", "\n").lstrip("\ufeff")
    timing = next((timing for timing, opening in _OPENINGS.items() if opening.match(text)), _TIMING)
    notices = []
    if webvtt := _WEBVTT_HEAD.match(text):
        text = text[webvtt.end() :]
        comments = [one_line(each["text"]) for each in _NOT_SHOWN.finditer(text) if each["kind"] == "NOTE"]
        notices = [Block(Role.NOTICE, comment, reason="comment") for comment in comments]
        text = _NAME_ABOVE_TIMING.sub(r"\g<timing>\n<v \g<name>>", _NOT_SHOWN.sub("", text))
    is_expected = is_expected or bool(webvtt)
    if not timing.search(text, 0, len(text) if is_expected else _LONGEST_HEAD):
        return Captions([], [], notices) if webvtt and not text.strip() else None
    times = list(timing.finditer(text))
    edges = [0, *(edge for time in times for edge in time.span()), len(text)]
    head, *bodies = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    if timing is _TIMING:
        bodies[-1] = _CUT_TIMING.sub("", bodies[-1])
        head, *bodies = _without_ids([head, *bodies], is_webvtt=bool(webvtt))
    elif timing is _TIME_TWICE or (timing is _TIME_ABOVE and head.strip()):
        if timing is _TIME_ABOVE and not _is_under_chapters(head.strip(), bodies):
            return None
        notices = [Block(Role.NOTICE, title, reason="chapter") for title in map(_chapter_in, bodies) if title]
        bodies = [body.rstrip().removesuffix(_chapter_in(body)) for body in bodies]
    titles = [line.strip() for line in head.split("\n") if line.strip()]
    captions = [Caption(_seconds(time), list(_shown(body))) for time, body in zip(times, bodies, strict=True)]
    is_quoted = sum(map(ends_sentence, titles)) * _MOST_LINES_OF_CAPTION > len(captions)
    if not is_expected and (is_quoted or len(captions[-1].lines) > _MOST_LINES_OF_CAPTION + len(captions)):
        return None
    return Captions(titles, _without_repeats(captions, bodies), notices)


def _chapter_in(body: str) -> str:
    """A video's page has one line for each time, and then perhaps the title of the next chapter."""
    rest = body.strip().partition("\n")[2].strip()
    return "" if _SIGN_OF_SPEECH.search(rest) or (label_of(rest) and not rest.startswith("Chapter ")) else rest


def _is_under_chapters(head: str, bodies: Sequence[str]) -> bool:
    """Speakers' names stand above times too, but they look like names, and come often or again."""
    titles = [_chapter_in(body) for body in bodies if "\n" in body.strip()]
    are_few = len({head, *titles}) > len(titles) and len(titles) * _FEWEST_CAPTIONS_OF_CHAPTER <= len(bodies)
    return are_few and not is_full_name(head) and not (name_line(head) and names_someone(head))


def _seconds(time: re.Match[str]) -> int:
    start = next(filter(None, time.groups()))
    return int(start) if start.isdigit() else seconds_in(start) or 0


def _without_ids(bodies: Sequence[str], is_webvtt: bool) -> Iterator[str]:
    """What lies before, between and after the timings, less the number or name that a timing may have above it."""
    are_counted = bodies[0].strip().rpartition("\n")[2].isdigit()
    for number, body in enumerate(bodies[:-1]):
        before, _, last = body.rstrip().rpartition("\n")
        is_apart = not before.rpartition("\n")[2].strip() and body[len(body.rstrip()) :].count("\n") == 1
        is_counter = last.strip().isdigit() and are_counted and (is_apart or last.strip() == str(number + 1))
        is_name = is_webvtt and is_apart and (number == 0 or "\n" in before)
        is_first = number == 0 and are_counted
        yield before if is_first or is_counter or is_name or _GENERATED_ID.fullmatch(last.strip()) else body
    yield bodies[-1]


def _shown(body: str) -> Iterator[Shown]:
    parts = ["", *_VOICE.split(_LINE_BREAK.sub("\n", body))]
    for voice, text in zip(parts[::2], parts[1::2], strict=True):
        for line in html.unescape(_MARKUP.sub("", text)).translate(WITHOUT_DIRECTION_MARKS).split("\n"):
            if line.strip():
                yield Shown(one_line(html.unescape(voice or "")), one_line(line))


def _without_repeats(captions: Sequence[Caption], bodies: Sequence[str]) -> list[Caption]:
    """Captions that roll up show each line several times. In others, what is shown twice was said twice."""
    filled = [(caption, body.strip()) for caption, body in zip(captions, bodies, strict=True) if caption.lines]
    news = [_new_lines(before.lines, caption.lines) for (before, _), (caption, _) in pairwise(filled)]
    # A caption that comes again with other markup has another of its words lit.
    rolled = sum(
        new != caption.lines and (caption.lines != before.lines or body != body_before)
        for ((before, body_before), (caption, body)), new in zip(pairwise(filled), news, strict=True)
    )
    if not rolled or rolled < _LEAST_SHARE_ROLLED * len(news):
        return [caption for caption, _ in filled]
    return [filled[0][0], *(Caption(each.seconds, new) for (each, _), new in zip(filled[1:], news, strict=True) if new)]


def _new_lines(before: Sequence[Shown], lines: list[Shown]) -> list[Shown]:
    """The lines after those that were on the screen already, of which the last may have grown by some words."""
    most = min(len(before), len(lines), _MOST_LINES_OF_CAPTION)
    # If ["No.", "No."] follows itself, one line has rolled off and one was said again.
    for kept in sorted(range(1, most + 1), key=lambda kept: (kept == len(lines), -kept)):
        old, last = before[-1], lines[kept - 1]
        if before[len(before) - kept : -1] != lines[: kept - 1] or old.voice != last.voice:
            continue
        if old.text == last.text:
            return lines[kept:]
        if last.text.startswith(f"{old.text} ") and not ends_sentence(old.text):
            return [Shown(last.voice, last.text[len(old.text) + 1 :]), *lines[kept:]]
    return _without_rolled_words(before[-1], lines)


def _without_rolled_words(old: Shown, lines: list[Shown]) -> list[Shown]:
    """Some programs join a caption's lines into one, whose end then opens the next."""
    before, words = old.text.split(), lines[0].text.split()
    for kept in range(min(len(before), len(words) - 1, _MOST_WORDS_ROLLED), _FEWEST_WORDS_ROLLED - 1, -1):
        if before[-kept:] == words[:kept] and old.voice == lines[0].voice:
            return [Shown(old.voice, " ".join(words[kept:])), *lines[1:]]
    return lines
