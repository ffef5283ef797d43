"""The kind of each line of a plain-text screenplay.

Headings, cues and parentheticals show by their form. Where a speech ends and action resumes does not: that is
learnt from each script's own layout and words, in `speeches`.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from bartgraphsumm.screenplay import patterns
from bartgraphsumm.screenplay.speeches import Row, end_speeches

_MAX_PARENTHETICAL_LINES = 10
_USUAL_SPEAKER = 3
_MOST_SINGLE_IN_DOUBLE_SPACED = 0.02
_MOST_LINES_PER_SCENE = 200


@dataclass(frozen=True)
class Line:
    """`kind` is scene, action, character, dialogue, parenthetical, transition or other.

    `column` is where the text starts, which tells two speeches side by side apart. A line that `runs_on` has
    no blank line above it.
    """

    line: int
    kind: str
    text: str
    column: int = 0
    runs_on: bool = False


def label_lines(text: str) -> list[Line]:
    """Every line that is not blank."""
    rows = _rows(text)
    _mark_running_headers(rows)
    body = [row for row in rows if row.kind != "other"]
    if not _mark_inline_speeches(body):
        _mark_parentheticals(body)
        _mark_cues(body)
    end_speeches(body)
    if sum(row.kind == "scene" for row in body) * _MOST_LINES_PER_SCENE < len(body):
        _mark_bare_headings(body)
    return [Line(row.number, row.kind or "action", row.text, row.indent, not row.gap) for row in rows]


def _rows(text: str) -> list[Row]:
    rows: list[Row] = []
    blanks, last_text = 1, 0
    for number, raw in enumerate(text.split("\n"), 1):
        line = patterns.visible(raw)
        if not (words := line.strip()):
            blanks += 1
            continue
        row = Row(number, words, len(line) - len(line.lstrip()), blanks, patterns.fixed_kind(words))
        # "..." or "Forty." straight under a line is speech, not a page number.
        if (
            row.kind == "other"
            and not blanks
            and last_text
            and words[-1] in ".!?"
            and abs(row.indent - last_text) <= 16
        ):
            row.kind = None
        rows.append(row)
        blanks, last_text = 0, row.indent + 1 if row.kind is None else 0
    spacing = int(sum(not row.gap for row in rows) < len(rows) * _MOST_SINGLE_IN_DOUBLE_SPACED)
    for row in rows:
        row.gap = min(max(row.gap - spacing, 0), 2)
    return rows


def _mark_running_headers(rows: list[Row]) -> None:
    """A long line with a page number that comes back, but for its digits, on page after page."""
    shapes = [
        "".join(each for each in row.text if each.isalpha()) if row.text.rstrip(".")[-1:].isdigit() else ""
        for row in rows
    ]
    pages = Counter(shape for shape, _ in {(shape, row.text) for shape, row in zip(shapes, rows, strict=True)})
    for row, shape in zip(rows, shapes, strict=True):
        if row.kind is None and shape and pages[shape] >= 10:
            row.kind = "other"


def _mark_inline_speeches(rows: list[Row]) -> bool:
    """Transcripts write "NAME: words" and no cues."""
    found = [(row, speech[0]) for row in rows if row.kind is None and (speech := patterns.inline_speech(row.text))]
    speakers = Counter(name for _, name in found)
    usual = sum(count for count in speakers.values() if count >= 2)
    if usual <= sum(row.kind is None and patterns.may_be_cue(row.text) for row in rows):
        return False
    for row, name in found:
        if speakers[name] >= 2 or row.text.startswith(name):
            row.kind = "dialogue"
    for row in rows:
        if row.kind is None and row.gap and row.text.startswith("("):
            row.kind = "action"
    return True


def _mark_parentheticals(rows: list[Row]) -> None:
    for at, row in enumerate(rows):
        if row.kind is None and row.text.startswith("("):
            following = rows[at : at + _MAX_PARENTHETICAL_LINES]
            last = next((step for step, each in enumerate(following) if ")" in each.text or each.kind), None)
            if last is not None and following[last].kind is None and following[last].text.rstrip(".;, ").endswith(")"):
                for each in following[: last + 1]:
                    each.kind = "parenthetical"


def _mark_cues(rows: list[Row]) -> None:
    candidates = [
        (before, row, after)
        for (before, row), after in zip(pairwise([None, *rows]), rows[1:], strict=False)
        if row and row.kind is None and after.kind in (None, "parenthetical") and _has_cue_form(row, after)
    ]
    names = Counter(patterns.speaker_name(row.text) for _, row, _ in candidates)
    usual = [(row, after) for _, row, after in candidates if names[patterns.speaker_name(row.text)] >= _USUAL_SPEAKER]
    # How this script sets a cue: against its speech, and after a blank line or not.
    settings = Counter(_setting(row, after) for row, after in usual)
    has_gaps = 2 * sum(bool(row.gap) for row, _ in usual) > len(usual)
    for before, row, after in candidates:
        name = patterns.speaker_name(row.text)
        share = (
            settings[_setting(row, after)] / len(usual) if usual else float(not after.gap or row.indent > after.indent)
        )
        is_known = names[name] >= _USUAL_SPEAKER
        is_certain = patterns.has_cue_extension(row.text) or (
            names[name] >= 4 * _USUAL_SPEAKER and row.indent >= after.indent
        )
        is_set_like_a_cue = share >= (0.02 if is_known else 0.1) or (row.indent > after.indent + 3 and after.gap < 2)
        follows_cue = before is not None and before.kind == "character"
        stands_apart = (
            bool(row.gap) or not has_gaps or is_known or (before is not None and row.indent > before.indent + 3)
        )
        is_shot = patterns.is_shot(name) and (row.indent <= after.indent or row.text.endswith(":"))
        if (is_certain or (is_set_like_a_cue and stands_apart)) and not follows_cue and not is_shot:
            row.kind = "character"
    for row in rows:
        if row.kind is None and row.gap and patterns.is_numbered_heading(row.text):
            row.kind = "scene"


def _mark_bare_headings(rows: list[Row]) -> None:
    """A script without INT. and EXT. names its places in capitals, on a line that stands alone."""
    for row, after in pairwise(rows):
        stands_alone = row.gap and (after.gap or not after.text.isupper()) and not row.text.endswith(("!", "?", '"'))
        if row.kind == "action" and stands_alone and row.text.isupper() and not row.text.startswith("("):
            row.kind = "scene"


def _has_cue_form(row: Row, after: Row) -> bool:
    if patterns.is_numbered_heading(row.text) and row.indent <= after.indent:
        return False
    is_centred = row.indent > after.indent + 3 and bool(row.gap) and not after.gap
    return patterns.may_be_cue(row.text, any_case=is_centred)


def _setting(cue: Row, after: Row) -> tuple[bool, int, bool]:
    step = cue.indent - after.indent
    return bool(after.gap), (step > 1) - (step < -1), after.kind == "parenthetical"
