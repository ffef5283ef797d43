"""Chosen sentences, worded so that they can be read without those that were left out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from bartgraphsumm.selection.frames import UNATTRIBUTED, Frame
from bartgraphsumm.selection.full_names import introduce
from bartgraphsumm.selection.manners import Manner
from bartgraphsumm.selection.sentences import Sentence
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.leaning import without_connective
from bartgraphsumm_english.sentences import ends_sentence, split_sentences
from bartgraphsumm_english.words import count_words, one_line


@dataclass(frozen=True)
class Excerpt:
    """What stands at `place`, but for a first name, a quotation mark or a capital that it may have gained.

    Attributes:
        text: It starts with its frame's label, and so is true wherever it is put.
        frame: What it is said under.
        manner: That of its document.
    """

    place: Place
    text: str
    frame: Frame = field(default_factory=Frame)
    manner: Manner = Manner.NEWS

    @property
    def said(self) -> str:
        """The text without its frame."""
        return self.text.removeprefix(self.frame.label)

    @property
    def places(self) -> list[Place]:
        """Where its words stand: those of its heading and its lead-in, and then its own."""
        stretches = ((each.end - len(split_sentences(each.words)[-1]), each.end) for each in self.frame.origins)
        return [*(Place(self.place.document, start, end) for start, end in stretches), self.place]


def places_of(excerpts: Iterable[Excerpt]) -> list[Place]:
    """Where their words stand, in the order of their texts."""
    return [place for excerpt in excerpts for place in excerpt.places]


def excerpts_of(
    order: Iterable[int], sentences: Sequence[Sentence], names: Mapping[int, Mapping[str, str]]
) -> list[Excerpt]:
    """The sentences with these numbers. People get their full names once, and no "But" follows a gap."""
    known: set[str] = set()
    excerpts = []
    previous = None
    for number in order:
        sentence = sentences[number]
        place, text, frame = sentence.place, sentence.text, sentence.frame
        if previous != number - 1 and not frame:
            alone = without_connective(text)
            place, text = Place(place.document, place.start + len(text) - len(alone), place.end), alone
        said = introduce(text.removeprefix(frame.label), names.get(place.document, {}), known)
        excerpts.append(Excerpt(place, frame.label + said, frame, sentence.manner))
        previous = number
    return excerpts


def joined(excerpts: Iterable[Excerpt], words: int | None = None) -> str:
    """The excerpts as running text. With a limit in `words`, those that would pass it are left out."""
    lines: list[str] = []
    previous = None
    for excerpt in excerpts:
        line = one_line(_after(previous, excerpt))
        if words is not None:
            if count_words(line) > words:
                continue
            words -= count_words(line)
        if previous:
            lines[-1] = _closed_before(lines[-1], previous, excerpt)
        lines.append(line)
        previous = excerpt
    return " ".join(lines)


def _after(previous: Excerpt | None, excerpt: Excerpt) -> str:
    """An excerpt's text without a lead-in that has just been given, and never as if the last speaker went on."""
    frame = excerpt.frame
    if previous and frame.number and frame.number == previous.frame.number and _is_next(previous, excerpt):
        frame = replace(frame, number="")
    if previous and _share_lead_in(previous, excerpt):
        frame = replace(frame, speaker="", heading="", lead_in="")
    if previous and previous.frame.speaker and not excerpt.frame.speaker:
        return f"{UNATTRIBUTED} {excerpt.text}"
    return frame.label + excerpt.said


def _is_next(one: Excerpt, other: Excerpt) -> bool:
    return other.place.document == one.place.document and other.place.start == one.place.end + 1


def _share_lead_in(one: Excerpt, other: Excerpt) -> bool:
    own, others = ((each.frame.speaker, each.frame.heading, each.frame.lead_in) for each in (one, other))
    return bool(one.frame.lead_in) and own == others and one.place.document == other.place.document


def _closed_before(line: str, excerpt: Excerpt, following: Excerpt) -> str:
    """A line with a mark at its end, so that it does not run on into what the source does not have after it."""
    if _share_lead_in(excerpt, following) and following.said[:1].islower():
        line = line.removesuffix(".")
    if ends_sentence(line) or line.endswith("]"):
        return line
    if excerpt.manner is Manner.UNPUNCTUATED:
        return line if _is_next(excerpt, following) and following.frame == excerpt.frame else f"{line}…"
    if _share_lead_in(excerpt, following):
        return line if line.endswith((",", ";", " and", " or")) else f"{line};"
    is_interrupted = excerpt.frame.speaker and line.endswith((" and", " so", " but", " or", " because"))
    return f"{line}…" if is_interrupted else as_sentence(line)


def as_sentence(text: str) -> str:
    """The text with a full stop, if it has none."""
    return text if ends_sentence(text) else text.removesuffix("; and").removesuffix("; or").rstrip(".,;:") + "."


def texts_by_document(excerpts: Iterable[Excerpt]) -> dict[int, str]:
    """Each document's excerpts, one on a line."""
    groups = groupby(excerpts, lambda excerpt: excerpt.place.document)
    return {number: "\n".join(excerpt.text for excerpt in group) for number, group in groups}


def fitting(excerpts: Iterable[Excerpt], words: int) -> list[Excerpt]:
    """Each in its turn, if what is left of so many words holds it."""
    kept = []
    for excerpt in excerpts:
        if (needed := count_words(excerpt.text)) <= words:
            kept.append(excerpt)
            words -= needed
    return kept
