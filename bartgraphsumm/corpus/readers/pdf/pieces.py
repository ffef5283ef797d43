"""Letters gathered into pieces of lines."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from statistics import median_low

from bartgraphsumm.corpus.readers.pdf.glyphs import spelt
from bartgraphsumm.corpus.readers.pdf.letters import Letter
from bartgraphsumm.corpus.readers.pdf.pages import WHITE, Area, Piece, is_one_line
from bartgraphsumm.corpus.readers.runs import LOWERED, RAISED
from bartgraphsumm_english.lexicon import FUNCTION_WORDS
from bartgraphsumm_english.words import one_line
from bartgraphsumm_english.wrapping import DASH_OR_NUMBER

# In font sizes: a gap that is wider than any space, and the narrowest that parts cells if the spaces are half as wide.
_WIDE_GAP = 0.9
_NARROW_GAP = 0.5
# A justified line has to reach its margin, though its last word is hidden.
_WIDEST_GAP_TO_BLANK = 3
# In font sizes: how far above its note a number may stand.
_MOST_RAISE = 0.7
# In font sizes: the step to a letter's second drawing, and how far a digit is raised or lowered.
_DOUBLING_STEP = 0.12
_LEAST_RAISE = 0.2
_LEAST_DROP = 0.07
_DROP_CAP_SCALE = 1.8
# A line's size is the largest that has this share of the letters of the commonest, so that of 10 in "10⁻¹²".
_LEAST_SHARE_OF_SIZE = 0.5
_FEWEST_SPACED_LETTERS = 4
_LEAST_SPACED_SHARE = 0.6
_WORD_TO_LETTER_GAP = 1.5
# A program that writes the space at a line's end does so for this share of a page's lines at least.
_LEAST_SHARE_AFTER_SPACE = 0.15
# In font sizes: the step to a paragraph's next line.
_WIDEST_WRAP = 1.8
_FEWEST_LETTERS_OF_FULL_LINE = 24
_DARKEST_PALE = 0.55
_RAISED = RAISED | str.maketrans("◦", "°")


def pieces_of(letters: Sequence[Letter], page: int, upright_rules: Sequence[Area] = ()) -> list[Piece]:
    """A wide gap or an upright rule ends a piece."""
    places = [rule.middle[0] for rule in upright_rules]

    def is_parted(last: Letter, letter: Letter) -> bool:
        between = upright_rules[bisect_right(places, last.middle[0]) : bisect_left(places, letter.middle[0])]
        return letter.stands_off(last) and any(rule.top < letter.middle[1] < rule.bottom for rule in between)

    runs = [[letter] for letter in letters[:1]]
    for letter in letters[1:]:
        last = runs[-1][-1]
        if _is_drawn_again(last, letter):
            continue
        if _is_drop_cap(runs[-1], letter) or (_follows(last, letter) and not is_parted(last, letter)):
            runs[-1].append(letter)
        else:
            runs.append([letter])
    runs = _parted_at_gutters(_with_corrections(runs))
    _rejoin_minus_signs(runs)
    usual_space = median_low([space for run in runs for space in _spaces(run).values()] or [0])
    pieces = [_piece(cell, page) for run in runs for cell in _cells(run, usual_space) if text_of(cell)]
    return [replace(piece, drawn=range(number, number + 1)) for number, piece in enumerate(pieces)]


def text_of(letters: Sequence[Letter]) -> str:
    spaced = (" " + each.text if each.follows_space or each.follows_gap else each.text for each in letters)
    return spelt(one_line("".join(spaced)))


def _with_corrections(runs: Sequence[list[Letter]]) -> list[list[Letter]]:
    """The runs that show anything. One that is written over the blank that a white-out left goes into that place."""
    shown = [run for run in runs if any(letter.text for letter in run)]
    holed = sorted((run for run in shown if not all(each.text for each in run)), key=lambda run: run[0].baseline)
    heights = [run[0].baseline for run in holed]
    for other in filter(None, shown):
        first = other[0]
        for run in holed[bisect_left(heights, first.middle[1]) : bisect_left(heights, first.baseline + first.size / 2)]:
            blanks = (n for n, each in enumerate(run) if not each.text and abs(each.left - first.left) < first.size / 2)
            if run is not other and (place := next(blanks, None)) is not None:
                # PDFium drops a space that falls on the place of an earlier one.
                spaced = [letter._replace(follows_gap=letter.stands_off(last)) for last, letter in pairwise(other)]
                rest = [letter for letter in run[place + 1 :] if letter.text]
                run[place + 1 :] = [first._replace(follows_space=False, follows_gap=False), *spaced, *rest]
                other.clear()
                break
    return list(filter(None, shown))


def _parted_at_gutters(runs: Sequence[list[Letter]]) -> list[list[Letter]]:
    """Where columns are drawn a line of each at a time, a hanging mark may narrow their gutter to a space's width."""
    starts = [
        _flush_letter(run)
        for before, run in pairwise(runs)
        if before[-1].baseline == run[0].baseline and len(before) >= _FEWEST_LETTERS_OF_FULL_LINE
    ]
    edges = Counter((round(letter.left), letter.size) for letter in starts)

    def starts_column(run: list[Letter], number: int, width: float) -> bool:
        letter = _flush_letter(run[number : number + 2])
        is_space = run[number].follows_space and width < _NARROW_GAP
        return not is_space and edges[round(letter.left), letter.size] > 1 and number >= _FEWEST_LETTERS_OF_FULL_LINE

    parts = []
    for run in runs:
        cuts = [number for number, width in _spaces(run).items() if starts_column(run, number, width)] if edges else []
        parts += [run[start:end] for start, end in pairwise([0, *cuts, len(run)])]
    return parts


def _flush_letter(run: Sequence[Letter]) -> Letter:
    """The first letter, or the second if a mark may hang before it."""
    return run[1] if len(run) > 1 and not run[0].text.isalnum() else run[0]


def _rejoin_minus_signs(runs: Sequence[list[Letter]]) -> None:
    """Word and LibreOffice may break a line within "-9". They write the space that ends a line, so " - 9" differs."""
    if sum(run[0].follows_space for run in runs) < _LEAST_SHARE_AFTER_SPACE * len(runs):
        return
    for run, following in pairwise(runs):
        sign, first = run[-1], following[0]
        if sign.text != "-" or not sign.follows_space or not first.text.isdecimal() or first.follows_space:
            continue
        is_wrapped = first.left < sign.left and 0 < first.baseline - sign.baseline <= _WIDEST_WRAP * first.size
        if is_wrapped and len(run) >= _FEWEST_LETTERS_OF_FULL_LINE and not DASH_OR_NUMBER.match(text_of(following)):
            run.pop()
            following[:1] = [first._replace(text=f"-{first.text}")]


def _spaces(run: Sequence[Letter]) -> dict[int, float]:
    """The width of each space in font sizes, by the number of the letter after it."""
    return {
        number: (letter.left - last.right) / letter.size
        for number, (last, letter) in enumerate(pairwise(run), 1)
        if letter.follows_space or letter.follows_gap
    }


def _cells(run: list[Letter], usual_space: float) -> list[list[Letter]]:
    """A run cut at the gaps that stand out from its spaces, or from the page's if it has too few."""
    spaces = _spaces(run)
    widest = max(_NARROW_GAP, 2 * (median_low(spaces.values()) if len(spaces) > 2 else usual_space))
    cuts = [number for number, width in spaces.items() if width > widest and not run[number].follows_space]
    return [run[start:end] for start, end in pairwise([0, *cuts, len(run)])]


def _is_drawn_again(last: Letter, letter: Letter) -> bool:
    # The letters of a ligature share one place.
    step = math.hypot(letter.left - last.left, letter.baseline - last.baseline)
    return letter.text == last.text and 0 < step < _DOUBLING_STEP * letter.size


def _follows(last: Letter, letter: Letter) -> bool:
    small, large = sorted((last.size, letter.size))
    step = letter.baseline - last.baseline
    is_note_mark = last.text.isdecimal() and last.size < letter.size and 0 < step < _MOST_RAISE * large
    is_on_line = is_note_mark or is_one_line(step, small, large)
    widest = _WIDE_GAP if letter.text else _WIDEST_GAP_TO_BLANK
    return is_on_line and last.left - large / 2 < letter.left < last.right + widest * small


def _is_drop_cap(run: Sequence[Letter], letter: Letter) -> bool:
    first = run[0]
    is_large_initial = len(run) == 1 and first.text.isupper() and first.size > _DROP_CAP_SCALE * letter.size
    is_beside = abs(letter.left - first.right) < 2 * letter.size and 0 <= first.baseline - letter.baseline < first.size
    return is_large_initial and is_beside


def _piece(run: list[Letter], page: int) -> Piece:
    sizes = Counter(letter.size for letter in run if letter.text)
    size = max(size for size, count in sizes.items() if count >= _LEAST_SHARE_OF_SIZE * max(sizes.values()))
    baseline = next(letter.baseline for letter in run if letter.size == size)
    letters = _closed_up(run if len(sizes) == 1 else _as_read(run, size, baseline))
    text = text_of(letters)
    stretches = [(is_struck, list(stretch)) for is_struck, stretch in groupby(letters, key=lambda each: each.is_struck)]
    struck = " ".join(text_of(stretch) for is_struck, stretch in stretches if is_struck)
    kept = _kept(stretches) if struck else text
    is_bold = all(letter.style.is_bold for letter in run if letter.text.isalnum()) and any(map(str.isalnum, text))
    is_pale = _DARKEST_PALE < run[0].style.lightness < WHITE
    left, right = run[0].left, run[-1].right
    return Piece(text, kept, page, left, right, baseline, size, struck, is_pale, is_bold, _run_in_heading(letters))


def _run_in_heading(letters: Sequence[Letter]) -> str:
    """The bold words before a sentence, as in "Methods We measured". Before other words they may be its subject."""
    bold = list(takewhile(lambda letter: letter.style.is_bold, letters))
    word = text_of(letters[len(bold) :]).partition(" ")[0] if bold else ""
    return text_of(bold) if word.istitle() and word.lower() in FUNCTION_WORDS else ""


def _closed_up(letters: list[Letter]) -> list[Letter]:
    """The letters of a spaced-out heading with no gaps but those between its words."""
    gaps = [0, *(letter.left - last.right for last, letter in pairwise(letters))]
    spaced = [gap for gap, letter in zip(gaps, letters, strict=True) if letter.follows_gap and letter.text.isupper()]
    if len(spaced) < max(_FEWEST_SPACED_LETTERS, _LEAST_SPACED_SHARE * len(letters)):
        return letters
    widest = _WORD_TO_LETTER_GAP * median_low(spaced)
    return [letter._replace(follows_gap=gap > widest) for gap, letter in zip(gaps, letters, strict=True)]


def _as_read(run: list[Letter], size: float, baseline: float) -> list[Letter]:
    """The letters with raised and lowered digits as such. PDFium's guess at a gap is no good where the size changes."""
    letters = run[:1]
    for last, letter in pairwise(run):
        letters.append(letter if last.size == letter.size else letter._replace(follows_gap=letter.stands_off(last)))
    if len(run) > 1 and _is_drop_cap(run[:1], run[1]):
        is_word = run[0].text in "AI" and (run[1].follows_space or run[1].follows_gap)
        letters[1] = run[1]._replace(follows_space=is_word, follows_gap=False)
    return [
        letter if letter.size >= size else _shifted(letter, (baseline - letter.baseline) / size) for letter in letters
    ]


def _shifted(letter: Letter, lift: float) -> Letter:
    signs = _RAISED if lift > _LEAST_RAISE else LOWERED if lift < -_LEAST_DROP else {}
    return letter._replace(text=letter.text.translate(signs))


def _kept(stretches: Sequence[tuple[bool, list[Letter]]]) -> str:
    """The text without what is struck. The space before a struck word stays, unless a comma or the like follows."""
    kept: list[Letter] = []
    follows_space = False
    for is_struck, (first, *others) in stretches:
        follows_space = follows_space or first.follows_space or first.follows_gap
        if not is_struck:
            kept += [first._replace(follows_space=follows_space and first.text not in ".,;:!?)"), *others]
            follows_space = False
    return text_of(kept)
