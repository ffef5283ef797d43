"""Lines joined into paragraphs, which run on through columns and pages, and past footnotes and captions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from bartgraphsumm.corpus.readers.pdf.cells import is_long
from bartgraphsumm.corpus.readers.pdf.figures import CAPTION
from bartgraphsumm.corpus.readers.pdf.furniture import NOTE_MARK
from bartgraphsumm.corpus.readers.pdf.pages import Piece
from bartgraphsumm.corpus.readers.pdf.table_rows import mended_row
from bartgraphsumm_english.boxes import BOX
from bartgraphsumm_english.labels import label_of
from bartgraphsumm_english.wrapping import BULLET, DASH_OR_NUMBER, is_closed, runs_on, starts_anew

_SAME_SIZE = 0.07
# A step this many times the usual one between lines, or in any case this many font sizes, parts paragraphs.
_PARAGRAPH_STEP = 1.2
_WIDEST_STEP = 3
# Without justification, a line ends up to this share of its column early.
_RAG = 0.12
# How many notes, captions and rows may stand between the two halves of a sentence.
_MOST_ASIDES = 60


class _Margin(NamedTuple):
    """Where some lines start and end, and whether a sentence is seen to run on in them."""

    left: float
    right: float
    has_prose: bool

    @classmethod
    def of(cls, lines: Sequence[Piece]) -> "_Margin":
        long = ((line, lower) for line, lower in pairwise(lines) if is_long(line))
        has_prose = any(runs_on(line.text, lower.text) for line, lower in long)
        return cls(min(line.left for line in lines), max(line.right for line in lines), has_prose)

    def is_reached(self, line: Piece, next_text: str) -> bool:
        """Whether the next word would not have fitted on this line."""
        is_in_prose = self.has_prose and line.left < (self.left + self.right) / 2
        if not (is_in_prose or is_long(line) or line.text.endswith(("-", ","))):
            return False
        width = line.right - line.left
        next_word = (len(next_text.partition(" ")[0]) + 1) * width / len(line.text)
        return width + next_word >= (1 - _RAG) * (self.right - line.left)


def paragraphs_of(columns: Sequence[list[Piece]], body_size: float) -> list[list[Piece]]:
    """The lines of each paragraph. A table's row is a paragraph of one line."""
    steps = _usual_steps(columns)
    speakers = _speakers(columns)

    def is_turn(line: Piece) -> bool:
        label = label_of(line.text)
        return label is not None and label.speaker in speakers

    def opens(line: Piece) -> bool:
        """Whether a line opens a paragraph, whatever stands before it."""
        is_note = line.size < body_size and NOTE_MARK.match(line.text)
        return bool(is_note or BOX.match(line.text)) or is_turn(line)

    paragraphs: list[list[Piece]] = []
    # By their places, the right margins of the paragraphs whose sentence or whose speaker's turn may go on.
    unfinished: dict[int, _Margin] = {}
    last_item: dict[int, _Margin] = {}
    for column in columns:
        margin = _Margin.of(column)
        is_at_top = True
        for run in _runs(column, steps):
            for lines in _paragraphs_in(run, margin, opens):
                if paragraphs and (row := mended_row(paragraphs[-1][-1], lines[0])):
                    paragraphs[-1][-1] = row
                    continue
                place = None
                if not _stands_alone(lines[0]) and not opens(lines[0]):
                    # After a full stop, only their indent shows that some lines go on with an item.
                    hangs = len(lines) > 1 and all(line.left > margin.left + line.size for line in lines)
                    cut = (unfinished | last_item if hangs else unfinished) if is_at_top else {}
                    place = _interrupted(paragraphs, lines[0], cut, body_size)
                if place is None:
                    place = len(paragraphs)
                    paragraphs.append([])
                paragraphs[place] += lines
                unfinished.pop(place, None)
                last_item = {place: margin} if is_item(paragraphs[place][0]) else {}
                # A lone line may be a title.
                is_open = not is_closed(lines[-1].text) and (len(lines) > 1 or margin.has_prose)
                if is_open or is_turn(paragraphs[place][0]):
                    unfinished[place] = margin
                is_small_print = lines[0].size < body_size and not _is_same_size(lines[0].size, body_size)
                is_at_top = is_at_top and (_stands_alone(lines[0]) or is_small_print)
    return paragraphs


def is_item(line: Piece) -> bool:
    return any(marker.match(line.text) for marker in (BULLET, DASH_OR_NUMBER, BOX))


def _speakers(columns: Sequence[list[Piece]]) -> set[str]:
    """The names that open several lines. One that is wrapped there in the middle of a sentence does not count."""
    names: Counter[str] = Counter()
    for above, line in pairwise(["", *(line.text for column in columns for line in column)]):
        label = label_of(line)
        if label and not (above and not starts_anew(above, line) and runs_on(above, line[label.length :])):
            names[label.speaker] += 1
    return {name for name, count in names.items() if count > 1}


def _usual_steps(columns: Sequence[list[Piece]]) -> dict[float, int]:
    """For each font size, the commonest step from one line to the next within a sentence."""
    steps: dict[float, Counter[int]] = defaultdict(Counter)
    for column in columns:
        for line, following in pairwise(column):
            if not is_closed(line.text) and line.size == following.size and not line.is_row:
                steps[line.size][round(following.baseline - line.baseline)] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in steps.items()}


def _runs(column: Sequence[Piece], steps: Mapping[float, int]) -> Iterator[list[Piece]]:
    """Runs of lines in one size, with no room between them."""
    run = [column[0]]
    for line, following in pairwise(column):
        widest = min(_PARAGRAPH_STEP * steps.get(line.size, 1.25 * line.size), _WIDEST_STEP * line.size)
        is_apart = following.baseline - line.baseline > widest or line.is_row or following.is_row
        if is_apart or not _is_same_size(line.size, following.size):
            yield run
            run = []
        run.append(following)
    yield run


def _paragraphs_in(run: Sequence[Piece], column: _Margin, opens: Callable[[Piece], bool]) -> Iterator[list[Piece]]:
    margin = _Margin.of(run)
    lines = [run[0]]
    for line, following in pairwise(run):
        # The second line of a paragraph may be indented more or less than the first.
        is_shifted = len(lines) > 1 and abs(following.left - line.left) > line.size / 2
        is_new = is_closed(line.text) and (is_shifted or following.is_bold > line.is_bold or bool(following.heading))
        is_heading = line.is_bold > following.is_bold and line.right < margin.right - _RAG * (margin.right - line.left)
        is_full = margin.is_reached(line, following.text) or column.is_reached(line, following.text)
        is_wrap = runs_on(line.text, following.text) or (is_full and not is_heading)
        if is_new or not is_wrap or starts_anew(line.text, following.text) or opens(following):
            yield lines
            lines = []
        lines.append(following)
    yield lines


def _stands_alone(line: Piece) -> bool:
    """Whether a line opens something that may stand in the middle of another's sentence."""
    return line.is_row or bool(CAPTION.match(line.text))


def _interrupted(
    paragraphs: Sequence[list[Piece]], line: Piece, unfinished: Mapping[int, _Margin], body_size: float
) -> int | None:
    """The place of the paragraph that this line goes on with: the last in its size, if that broke off."""
    recent = paragraphs[-_MOST_ASIDES:]
    follows_note = any(NOTE_MARK.match(lines[0].text) and lines[-1].page == line.page - 1 for lines in recent)
    for place in reversed(range(max(len(paragraphs) - _MOST_ASIDES, 0), len(paragraphs))):
        last = paragraphs[place][-1]
        if _is_same_size(last.size, line.size) and not _stands_alone(paragraphs[place][0]):
            is_prose = is_long(last) or len(paragraphs[place]) > 1
            is_cut = place in unfinished and unfinished[place].is_reached(last, line.text)
            goes_on = (is_prose and runs_on(last.text, line.text)) or (is_cut and last.is_bold == line.is_bold)
            return place if goes_on and not starts_anew(last.text, line.text) else None
        # Only a footnote runs on past the text itself, and then on the next page.
        is_text = _is_same_size(last.size, body_size) and not _stands_alone(paragraphs[place][0])
        if is_text and (line.size > body_size or not follows_note):
            return None
    return None


def _is_same_size(size: float, other: float) -> bool:
    return abs(size - other) <= _SAME_SIZE * size
