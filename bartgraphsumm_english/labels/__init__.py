"""The label that says who speaks, as in "ANN REID: We start on Monday."."""

import re
from dataclasses import dataclass, field, replace

from bartgraphsumm_english.first_names import FIRST_NAME_GENDERS
from bartgraphsumm_english.labels.speaker_names import (
    ADDRESS,
    JOINERS,
    PARTS_IN_TALK,
    is_field,
    is_sentence,
    is_written_as_name,
    may_be_name,
)
from bartgraphsumm_english.labels.stamps import (
    CHAT_STAMP,
    DAY_AND_TIME,
    DIRECTION_MARKS,
    GROUP_EVENT,
    TIME,
    WITHOUT_DIRECTION_MARKS,
    seconds_in,
)
from bartgraphsumm_english.rows import CELL_GAP
from bartgraphsumm_english.sentences import ends_sentence
from bartgraphsumm_english.words import one_line

_LONGEST_LABEL = 250
_LONGEST_NAME_LINE = 100

# Most lines have none, which is far quicker to see.
_SIGN_OF_LABEL = re.compile(r"[:：<\[]|[QA]\.\s|\d\.\d\d|\d (?:minute|hour|day|month)")
_OPENING = re.compile(
    rf"""[\s{DIRECTION_MARKS}]* (?:>>+\ ?)?
    (?: (?P<date>{CHAT_STAMP}) | (?P<time>(?=\[){DAY_AND_TIME}|{TIME})\s+(?!(?i:[ap]\.?m\b))(?:[-–|]\s)? )?""",
    re.VERBOSE,
)
_WHO = r"(?P<who>[^:\s](?:[^:]{0,160}?[^:\s])??)"
_SIGNS_OF_GAP = ("\t", "   ", " | ", " - ", " – ", " — ", "] ")
_ZOOM_CHAT = re.compile(r"From\s+(?P<who>[^:]{1,80}?)(?:\s+[Tt]o\s[^:]{1,100})?\s?:\s*")
# "Ann Reid 0:12", "[Ann Reid] 10:03:12" or "ann — Today at 10:32", above what is said.
_ABOVE_WORDS = re.compile(rf"{_WHO} ,?\s+ (?:[-–—|•·]\s)? (?P<time>{DAY_AND_TIME}) :?\s*$", re.VERBOSE)
_USER_AFTER_DATE = re.compile(r"(?<=[\dM]\] )\w[\w.#]+$")
_BEFORE_WORDS = (
    re.compile(r"<[ @+%]?(?P<who>(?!div>|span>|h\d>|li>|t[dhr]>|br>)[^\s<>/=]{2,30})>\s+"),
    re.compile(r"\*\*(?P<who>[^*:]{1,80})(?::\*\*|\*\*:)\s*"),
    # "Dr. Reid (chair): ", "Speaker 2 (00:12): " or "Ann: [00:12] ".
    re.compile(
        rf"""{_WHO} (?:\s+(?P<time>{TIME}))? \ ?(?: ： | :(?=\s|$|[^\W\d_][\w\ '’]|(?<=[a-z]:)\d+\ ) ) \s*
        (?:(?=[\[(])(?P<later_time>{TIME})\s*)?""",
        re.VERBOSE,
    ),
    re.compile(r"\[(?P<who>(?i:speaker)[ _]?\w{1,3})\]\s*"),
    re.compile(r"(?P<who>[QA])\.\s+"),
)
# A table's cell, or a name before a dash or in brackets.
_BEFORE_GAP = re.compile(
    rf"(?P<who>[^\t|]{{1,60}}?) (?:{CELL_GAP}(?P<time>{TIME}))? (?:{CELL_GAP} | \ [-–—]\  | (?<=\])\ ) (?=\S)",
    re.VERBOSE,
)
_NAME_WORD = r"[^\W\d_a-z][\w\u0300-\u036f'’-]+"
_BEFORE_SURNAME = rf"(?:(?i:mrs?|ms|dr|prof|rev|sen|rep|gen|st)\.|[A-Z]\.|{_NAME_WORD}|of|the|de|v[ao]n|and|&)"
_BEFORE_STOP = (
    re.compile(r"(?P<who>[QA])(?:\.\s+|\s+(?=[A-Z\d\"“$]))"),
    # "HAMLET. ", "Mr. DAVIS of Ohio. " or "The SPEAKER pro tempore (Ms. Lee). ".
    re.compile(
        rf"""(?P<who> (?:\d[A-Za-z]{{2}}\s)? (?:{_BEFORE_SURNAME}\s){{0,6}} {_NAME_WORD} (?:\spro\stempore|\s\d)?
        (?:\s[\[(][^\])]{{1,60}}[\])])? ) \.(?:\s+|$)""",
        re.VERBOSE,
    ),
)
_HEAD_OF_NAMES = "Speaker"
_ITEM = re.compile(r"(?:[-–•*]|\d{1,4}[.)])\s+")
IN_BRACKETS = re.compile(r"\[[^\[\]]*\]|\([^()]*\)")
# An office, a firm or pronouns.
_ADDITION = re.compile(r" ?\((?:[^()]|\([^()]*\))*\)| ?\[[^\[\]]*\]| (?:\||--|[–—]) .*|, (?P<office>[A-Z][A-Z .&'-]+)$")
_LIST_MARK = re.compile(r"[-–—•◦▪‣●■·#>|\"“‘'☐☑☒✓✗]|[*+] |\(?\w\w?\) |\d+\. |\[[ xX]\]")


@dataclass(frozen=True)
class Label:
    """What opens a turn.

    Attributes:
        speaker: The name alone.
        length: That of the whole label, up to the first word said.
        seconds: Where in a recording it says that the turn starts.
        in_full: The name with what is added to it, such as "(she/her)".
        is_timed: Whether it has a time of any sort.
        date_length: How many of its first characters are the date and time of a chat's message.
    """

    speaker: str
    length: int
    seconds: float | None = None
    in_full: str = field(default="", compare=False)
    is_timed: bool = field(default=False, compare=False)
    date_length: int = field(default=0, compare=False)


def label_of(line: str) -> Label | None:
    """A name as a label at the start of a line. One line cannot tell "Ann: Yes" from "Note: Yes"."""
    label = possible_label_of(line) if ":" in line[:_LONGEST_LABEL] else None
    is_name = label and is_written_as_name(label.speaker) and JOINERS.isdisjoint(label.speaker.split())
    return label if is_name else None


def possible_label_of(line: str) -> Label | None:
    """Whatever stands where a label would, since a user may have any name. A chat's stamp alone has no speaker."""
    if not _SIGN_OF_LABEL.search(line, 0, _LONGEST_LABEL):
        return None
    opening = _OPENING.match(line, 0, _LONGEST_LABEL)
    assert opening is not None
    start, stamp = opening.end(), opening["date"] or opening["time"] or ""
    date_length = start if opening["date"] else 0
    if not stamp and _LIST_MARK.match(line, start):
        return None
    forms = [_ZOOM_CHAT] if stamp else [_ABOVE_WORDS] if len(line) <= _LONGEST_LABEL else []
    found = next(filter(None, (form.match(line, start) for form in (*forms, *_BEFORE_WORDS))), None)
    if found and not GROUP_EVENT.search(found["who"]):
        parts = found.groupdict()
        time = stamp or parts.get("time") or parts.get("later_time") or ""
        return _label(found["who"], found.end(), time, date_length)
    # "[10:32 AM] Ann Reid", above what is said.
    if stamp and len(line) <= _LONGEST_LABEL and (name_line(line[start:]) or _USER_AFTER_DATE.match(line, start)):
        return _label(line[start:], len(line), stamp, date_length)
    return Label("", start, is_timed=True, date_length=start) if date_length else None


def row_label_of(line: str) -> Label | None:
    """The label of a list's item, as in "2. Ann: ", or that of a row with a gap or a dash in place of the colon."""
    if item := _ITEM.match(line):
        label = label_of(line[item.end() :])
        return replace(label, length=item.end() + label.length) if label and not is_field(label.speaker) else None
    opening = _OPENING.match(line, 0, _LONGEST_LABEL) if any(sign in line for sign in _SIGNS_OF_GAP) else None
    found = opening and _BEFORE_GAP.match(line, opening.end(), _LONGEST_LABEL)
    if not opening or not found or _LIST_MARK.match(found["who"]) or found["who"] == _HEAD_OF_NAMES:
        return None
    is_name = is_written_as_name(found["who"]) or ("\t" in found[0] and may_be_name(found["who"]))
    return _label(found["who"], found.end(), opening["time"] or found["time"] or "") if is_name else None


def stop_label_of(line: str) -> Label | None:
    """What stands where hearings and plays have the name, before a full stop. One line cannot tell it from "Yes."."""
    found = next(filter(None, (form.match(line) for form in _BEFORE_STOP)), None)
    return _label(found["who"], found.end()) if found and ends_sentence(f"{found['who']}.") else None


def whole_label_of(line: str) -> Label | None:
    """The label that all of a line would be, whatever its words."""
    label = possible_label_of(f"{line}:")
    return replace(label, length=len(line)) if label and label.speaker and label.length > len(line) else None


def name_line(line: str) -> Label | None:
    """The label that a line is, if it holds a name and nothing else."""
    if len(line) > _LONGEST_NAME_LINE or ":" in line or line.endswith(",") or _LIST_MARK.match(line):
        return None
    label = _label(line, len(line))
    return (
        label if is_written_as_name(label.speaker) and not is_field(label.speaker) and not is_sentence(line) else None
    )


def _label(who: str, length: int, time: str = "", date_length: int = 0) -> Label:
    in_full = one_line(who.translate(WITHOUT_DIRECTION_MARKS)).removeprefix("~").strip()
    if IN_BRACKETS.fullmatch(in_full):
        in_full = in_full[1:-1]
    speaker = in_full if ADDRESS.fullmatch(in_full) else _ADDITION.sub(_if_first_name, in_full).strip() or in_full
    speaker = _without_office(speaker)
    return Label(speaker, length, None if date_length else seconds_in(time), in_full, bool(time), date_length)


def _without_office(speaker: str) -> str:
    """The end of "Ann Lee, head of sales" goes, and that of "van Torren, Ilse" stays."""
    name, _, rest = speaker.partition(", ")
    is_office = rest and (rest[0].islower() or not PARTS_IN_TALK.isdisjoint(rest.lower().split()))
    return name if is_office and " " in name and is_written_as_name(name) else speaker


def _if_first_name(addition: re.Match[str]) -> str:
    """The end of "LEE, ANN" stays, and that of "LEE, HOST" goes."""
    return addition[0] if (addition["office"] or "").lower() in FIRST_NAME_GENDERS else ""
