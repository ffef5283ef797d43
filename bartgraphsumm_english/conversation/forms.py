"""Which lines may open a turn, in each of the forms that transcripts have."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from bartgraphsumm_english.conversation.speech import is_reply
from bartgraphsumm_english.labels import (
    Label,
    name_line,
    possible_label_of,
    row_label_of,
    stop_label_of,
    whole_label_of,
)
from bartgraphsumm_english.labels.speaker_names import (
    has_title,
    is_field,
    is_full_name,
    is_no_english,
    is_sentence,
    is_written_as_name,
    may_be_name,
    names_someone,
)
from bartgraphsumm_english.labels.stamps import CHAT_EVENT, is_only_time, seconds_in
from bartgraphsumm_english.sentences import ends_sentence

# Where nearly every line has a label, even an odd one is more likely a name than the start of a sentence.
SHARE_LABELLED_THROUGHOUT = 0.8
_NOBODY = Label("", 0)
_CAPITALS = re.compile(r"[A-ZÀ-Þ]{2}")
# A deposition's "BY MR. OLM:" only says who asks the next questions.
_BY_EXAMINER = "BY M"
_BEFORE_SLIP = re.compile(r"(?P<name>.{2,60}?)(?P<mark>;|(?<=\w{3})\.| [-–—]| \([^()]{1,40}\)) +")
_PART_OF_TEXT = re.compile(r"(?i)(?:act|scene|chapter|part|section|article|proof|lemma|theorem|remark)\b")


class Line(NamedTuple):
    """A line's text, and whether it seems to be the rest of a hard-wrapped one."""

    text: str
    is_wrapped: bool = False


class Form(Enum):
    """How labels stand out from what is said: by a time, a full stop or a colon, in a list or a table, or alone."""

    TIMED = auto()
    STOP = auto()
    COLON = auto()
    LISTED = auto()
    BARE = auto()


def labellings_of(lines: Sequence[Line]) -> Iterator[tuple[Form, dict[int, Label]]]:
    """Each way to read the lines as turns, the surest first: its form, and its labels by their lines' numbers."""
    possible = {number: label for number, line in enumerate(lines) if (label := possible_label_of(line.text))}
    dated = {number: label for number, label in possible.items() if label.date_length}
    events = sum(not label.speaker and bool(CHAT_EVENT.search(lines[at].text)) for at, label in dated.items())
    if 2 * _count(dated) > len(dated) - events:
        yield Form.TIMED, dated
    inline = _inline_labels(possible, lines)
    above = _timed_names(possible, lines)
    if 2 * len(above) > _count(inline):
        yield Form.TIMED, above
    if timed := _of_timed_speakers(inline):
        yield Form.TIMED, timed
    letters, names = _stop_labels(lines)
    bare = _bare_names(lines)
    if len(names) + len(letters) > _count(inline) and len(names) > max(len(letters), len(bare)):
        yield Form.STOP, {at: label for at, label in inline.items() if label.speaker.isupper()} | names | letters
    if letters:
        # Lawyers break into an examination under their own names.
        yield Form.COLON, inline | names | letters
    yield Form.COLON, _mistyped_labels(inline, lines) | inline
    rows = {number: label for number, line in enumerate(lines) if (label := row_label_of(line.text))}
    yield Form.LISTED, _of_timed_speakers(rows) or rows
    yield Form.BARE, bare


def told_apart(labels: Mapping[int, Label]) -> dict[int, Label]:
    """The labels, with their names in full where two people share one, as "Ann (Sales)" and "Ann (Legal)" do."""
    forms = defaultdict(set)
    for label in labels.values():
        addition = label.in_full.replace(label.speaker, "", 1)
        # What is in lower case, such as "(laughing)", tells how someone speaks.
        if addition and not addition.islower():
            forms[label.speaker].add(label.in_full)
    shared = {form for same in forms.values() if len(same) > 1 for form in same}
    return {at: replace(each, speaker=each.in_full) if each.in_full in shared else each for at, each in labels.items()}


def _count(labels: Mapping[int, Label]) -> int:
    return sum(bool(label.speaker) for label in labels.values())


def _are_throughout(labels: Mapping[int, Label], lines: Sequence[Line]) -> bool:
    return len(labels) >= SHARE_LABELLED_THROUGHOUT * sum(not line.is_wrapped for line in lines)


def _is_above_words(label: Label, line: Line) -> bool:
    return label.is_timed and label.length == len(line.text) and not line.text.endswith(":")


def _inline_labels(possible: Mapping[int, Label], lines: Sequence[Line]) -> dict[int, Label]:
    """Those like "Ann: ". A doubtful one loses its speaker, so that its words go to nobody."""
    own = {at: label for at, label in possible.items() if label.speaker and not _is_above_words(label, lines[at])}
    own = _without_wrapped_words(own, lines)
    uses = Counter(label.speaker for label in own.values())
    has_few_others = _are_throughout(own, lines)
    # Lines that all have labels only seem to be wrapped.
    has_no_others = len(own) == len(lines)
    labels = {}
    has_begun = False
    for number, label in own.items():
        name, line = label.speaker, lines[number]
        is_named, is_possible = is_written_as_name(name), may_be_name(name)
        words = line.text[label.length :]
        # "Interviewer: Ann Lee" above the first turn only says who took part.
        has_begun = has_begun or not (has_title(name) and name_line(words)) or is_reply(words)
        letters_list = name == "A" and line.text.startswith("A.") and not uses["Q"]
        if not has_begun or letters_list:
            continue
        is_known = label.is_timed or (uses[name] > 1 and (is_named or is_possible or has_few_others))
        may_go_on = line.is_wrapped and not (is_known or has_no_others)
        if may_go_on and not _opens_anew(lines[number - 1].text, line.text, label):
            continue
        # "Good news: " is written as a sentence is, and "ann lee: " as a user's name.
        is_like_sentence = not is_named and " " in name and name[0].isupper() and not names_someone(name)
        is_likely = is_possible and not is_like_sentence
        if (is_known or is_likely) and not is_field(name) and not name.startswith(_BY_EXAMINER):
            labels[number] = label
        elif (is_named or is_possible or has_few_others) and not line.is_wrapped:
            labels[number] = _NOBODY
    return labels


def _mistyped_labels(labels: Mapping[int, Label], lines: Sequence[Line]) -> dict[int, Label]:
    """A speaker's name without its colon. "Tom; " is his label, but "Tom - " may also call on him, and is nobody's."""
    known = {label.speaker for label in labels.values()}
    mistyped = {}
    for number, line in enumerate(lines):
        if not line.is_wrapped and (found := _BEFORE_SLIP.match(line.text)) and (name := found["name"]) in known:
            mistyped[number] = Label(name, found.end(), in_full=name) if found["mark"] == ";" else _NOBODY
    return mistyped


def _stop_labels(lines: Sequence[Line]) -> tuple[dict[int, Label], dict[int, Label]]:
    """Those like "Q. ", and those like "Mr. SMITH. "."""
    letters, names = {}, {}
    last_letter = ""
    for number, line in enumerate(lines):
        label = stop_label_of(line.text)
        if label is None or is_reply(label.speaker) or (line.is_wrapped and not has_ended(lines[number - 1].text)):
            continue
        if label.speaker not in ("Q", "A"):
            names[number] = label
        # "A. " may letter a list, and "A Ford" opens a sentence.
        elif "Q" in (label.speaker, last_letter) or (last_letter and label.length > len("A ")):
            letters[number], last_letter = label, label.speaker
    above = {at for at, label in names.items() if label.length == len(lines[at].text)}
    # A short sentence looks like a name and its stop. But names are either all above their words or all before them.
    if not letters and 2 * len(above) > len(names):
        names = {at: label for at, label in names.items() if at - 1 not in above or label.speaker.isupper()}
    else:
        names = {at: label for at, label in names.items() if at not in above}
    return letters, _likely_names(names, lines)


def _likely_names(names: Mapping[int, Label], lines: Sequence[Line]) -> dict[int, Label]:
    """If most are in capitals, only those are names. A doubtful one loses its speaker."""
    in_capitals = {at: label for at, label in names.items() if _CAPITALS.search(label.speaker)}
    are_in_capitals = 2 * len(in_capitals) > len(names)
    uses = Counter(label.speaker for label in names.values())
    has_few_others = _are_throughout(names, lines)
    labels = {}
    for number, label in (in_capitals if are_in_capitals else names).items():
        name, is_wrapped = label.speaker, lines[number].is_wrapped
        is_known = are_in_capitals or uses[name] > 1 or has_title(name)
        is_likely = not is_wrapped and (has_few_others or names_someone(name))
        if (is_known or is_likely) and not is_field(name) and not _PART_OF_TEXT.match(name):
            labels[number] = label
        elif not is_wrapped:
            labels[number] = _NOBODY
    return labels


def has_ended(line: str) -> bool:
    """Whether a line may be the last of a turn: it ends a sentence, a remark in brackets, or breaks off."""
    return line.endswith((":", "--", "—", ")", "]")) or ends_sentence(line)


def _of_timed_speakers(labels: Mapping[int, Label]) -> dict[int, Label]:
    """Empty unless most have times. A turn may lack one, but a stranger's "Tom: yes" in a message only quotes him."""
    if 2 * sum(label.is_timed for label in labels.values()) <= _count(labels):
        return {}
    known = {label.speaker for label in labels.values() if label.is_timed}
    return {at: label for at, label in labels.items() if label.speaker in known or is_full_name(label.speaker)}


def _without_wrapped_words(labels: Mapping[int, Label], lines: Sequence[Line]) -> dict[int, Label]:
    """Where turns open with capitals, "at" above "Orrin: it is" is a sentence that was wrapped before its colon."""
    in_lower_case = {at for at, label in labels.items() if lines[at].text[label.length :][:1].islower()}
    doubtful = {at for at in in_lower_case if lines[at].is_wrapped and not ends_sentence(lines[at - 1].text)}
    if 2 * len(in_lower_case - doubtful) >= len(labels) - len(doubtful):
        return dict(labels)
    sure = {label.speaker for at, label in labels.items() if at not in doubtful}
    return {at: each for at, each in labels.items() if each.speaker in sure or names_someone(each.speaker)}


def _opens_anew(previous: str, line: str, label: Label) -> bool:
    """Whether a label that comes only once opens a turn, though its line seemed to go on from the one before."""
    if is_written_as_name(label.speaker):
        return ends_sentence(previous) or names_someone(label.speaker) or not line[label.length :][:1].islower()
    return " " not in label.speaker and (ends_sentence(previous) or is_no_english(label.speaker))


def _timed_names(possible: Mapping[int, Label], lines: Sequence[Line]) -> dict[int, Label]:
    """Names that stand above their words with a time: on the same line or the next, as most of them have it."""
    are_times = [is_only_time(line.text) for line in lines]
    beside = {
        number: label
        for number, label in possible.items()
        if label.is_timed and label.speaker and label.length == len(lines[number].text) and not are_times[number]
    }
    above = {}
    for number, (line, following) in enumerate(pairwise(lines)):
        if are_times[number + 1] and not are_times[number] and number not in possible and number - 2 not in above:
            label = None if is_sentence(line.text) else whole_label_of(line.text)
            if label:
                above[number] = replace(label, is_timed=True, seconds=seconds_in(following.text))
    labels = above if len(above) > len(beside) else beside
    uses = Counter(label.speaker for label in labels.values())

    def is_speaker(name: str, number: int) -> bool:
        if is_field(name):
            return False
        # The last words of a message may stand above the time of the next.
        stands_out = " " in name or (ends_sentence(lines[number - 1].text) and not is_reply(name))
        if labels is above and not (is_written_as_name(name) and stands_out) and not names_someone(name):
            return may_be_name(name) and is_no_english(name)
        return uses[name] > 1 or may_be_name(name)

    speakers = {label.speaker for at, label in labels.items() if is_speaker(label.speaker, at)}
    return {at: label for at, label in (above | beside).items() if label.speaker in speakers}


def _bare_names(lines: Sequence[Line]) -> dict[int, Label]:
    """Names that stand alone above their words. Those of a list of attendees have no words under them."""
    names = [name_line(line.text) for line in lines]
    uses = Counter(name.speaker for name in names if name)
    labels: dict[int, Label] = {}
    for number, (name, following) in enumerate(pairwise(names)):
        if name and may_be_name(name.speaker) and number - 1 not in labels and (labels or not following):
            stands_out = uses[name.speaker] > 1 or " " in name.speaker
            if names_someone(name.speaker) or (stands_out and not is_reply(name.speaker)):
                labels[number] = name
    if not labels:
        return {}
    # A name also stands under what it signs, and then the words below it are someone else's.
    has_words_above = min(labels) > 0 and ends_sentence(lines[min(labels) - 1].text)
    has_repeats = any(uses[label.speaker] > 1 for label in labels.values())
    ends_with_name = names[-1] is not None and len(lines) - 2 not in labels
    return {} if has_words_above and (ends_with_name or not has_repeats) else labels
