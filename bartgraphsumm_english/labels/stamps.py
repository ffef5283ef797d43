"""What chat and meeting programs add to people's words: dates, times, and lines of their own."""

import re

from bartgraphsumm_english.blocks import Role
from bartgraphsumm_english.lexicon import MONTHS, WEEKDAYS

# Phones put marks of the direction of writing around names and numbers.
DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
WITHOUT_DIRECTION_MARKS = str.maketrans("", "", DIRECTION_MARKS)
# Why a stamp is set aside.
DATE_AND_TIME = "date and time"

_HALF_OF_DAY = r"(?i:[ap]\.?\s?m\b\.?|vorm\.|nachm\.|uhr|in\ the\ (?:morning|afternoon|evening)|at\ night)"
_MONTH = rf"(?i:{'|'.join(name[:3] for name in MONTHS)})[a-z]{{0,6}}\.?"
_WEEKDAY = rf"(?i:{'|'.join(name[:3] for name in WEEKDAYS)})(?:[a-z]{{0,3}}day)?\b"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = rf"""(?: \d{{1,4}}[./-]\ ?\d\d?[./-]\ ?\d{{1,4}}\.? | \d\d?/\d\d?
    | (?:{_MONTH}\ {_DAY} | {_DAY}\ {_MONTH})(?:,?\ \d{{4}})? )"""
_ANY_DAY = rf"(?: (?:{_WEEKDAY},?\ )?{_DATE} | {_WEEKDAY} | Today | Yesterday )"
_CLOCK = rf"\d{{1,3}}(?::\d\d?)?:\d\d(?:[.,]\d{{1,3}})?(?:\s?{_HALF_OF_DAY})?"
_CLOCK_AFTER_DATE = rf"(?:[^\x00-\u024f\s]{{2}}\s?)?\d\d?(?:[:.]\d\d){{1,2}}(?:\s?{_HALF_OF_DAY})?"
# Teams writes a time out for screen readers, and a copy of its window may have both, as in "0 minutes 4 seconds0:04".
_TIME_IN_WORDS = r"(?:\d+\ hours?\ )?\d+\ minutes?\ \d+\ seconds?"
_AGO = r"\d+\ (?:minute|hour|day|month)s?\ ago"
_EMOJI = r"(?::[a-z+-][\w+-]*:)+"
# These three are for patterns with re.VERBOSE.
TIME = rf"[\[(]?{_CLOCK}(?:\ ?(?:-->|[-–])\ ?{_CLOCK})?[\])]?"
DAY_AND_TIME = rf"(?: (?:[\[(]?{_ANY_DAY}(?:,|\ at|\ [•·|])?\s)?{TIME} | {_TIME_IN_WORDS}(?:{TIME})? | {_AGO} )"
# "[04/03/2025, 09:12:05] " and "4.3.25, 9:12 pm - ", as each message of an exported chat opens.
CHAT_STAMP = rf"""(?: \[?{_DATE}(?:,|\ à|\ at|\ um)?[\sT]{_CLOCK_AFTER_DATE} | \[{_CLOCK_AFTER_DATE},\s{_DATE} )
    (?: \]\s* | \s[-–]\s | :?\s+ )"""

# Slack puts a user's status before the time.
_ONLY_TIME = re.compile(
    rf"(?:\#+\ | (?:{_EMOJI}|APP)\s+)? (?: {DAY_AND_TIME} | (?:\d+h\ )?(?:\d+m\ )\d+s )", re.VERBOSE
)
# With a day or AM, it is the time of day and no place in a recording.
_TIME_OF_DAY = re.compile(rf"\d\s?{_HALF_OF_DAY} | {_ANY_DAY}(?:,|\ at)?\s\d\d?:", re.VERBOSE)
_TIME_IN_RECORDING = re.compile(rf"\d+(?::\d\d?){{1,2}}|{_TIME_IN_WORDS}")

_PROGRAMS_LINE = re.compile(
    r"""(?:(?!I\ |We\ )[^.:!?]|(?<!\w{3})\.){0,60} \b(?:started|stopped)\ (?:transcription|recording) (?:\s+[\d:]+)?
    | (?:(?!I\ |We\ )[^.:!?]){1,60} \ (?:joined|left)\ the\ (?:meeting|call) (?:\s+[\d:]+)?
    | (?:\#+\ )? (?:Transcription|Meeting)\ ended\ after\ [\d:]+ \W*
    | This\ editable\ transcript\ was\ computer\ generated .* | Transcribed\ by\ https?://\S+
    | (?:\[[\d:]+\]\ )? (?:\*\*\*?|-!-|<--|-->)\ .{1,120} \b(?:joined|left|quit|known\ as)\b .*
    | \d+\ repl(?:y|ies) | Last\ reply\ .{1,40} | View\ thread""",
    re.VERBOSE,
)
_MESSAGES_SET_ASIDE = (
    (
        Role.VOID,
        "deleted",
        re.compile(r"(?:This message (?:was|has been) deleted|You deleted this message)(?: (?:by|as) admin.*)?\.?"),
    ),
    (
        Role.NOTICE,
        "attachment",
        re.compile(
            r"""<[^<>]{0,40}\ omitted> | <attached:\ [^<>]+> | .{1,200}\.\w{2,5}\ \(file\ attached\) | null
            | (?P<file>.{1,200})\ (?:•\ .{1,20}\ )?<attached:\ \d+-(?P=file)> | live\ location\ shared
            | (?:image|video|video\ note|audio|sticker|GIF|Contact\ card|(?:.{1,200}\ )?document)\ omitted""",
            re.VERBOSE,
        ),
    ),
    (
        Role.NOTICE,
        "system message",
        re.compile(
            r"""Messages\ (?:and\ calls|to\ this\ \w+(?:\ and\ calls)?)\ are\ .{0,20}end-to-end\ encrypt .*
            | Missed\ (?:group\ )?(?:voice|video)\ call(?:[.,]\ Tap\ .*)?
            | joined\ \#[\w-]+(?:\.|\ along\ with\ .*) | Waiting\ for\ this\ message\.\ This\ may\ .*""",
            re.VERBOSE,
        ),
    ),
    # These repeat the words of someone else.
    (Role.NOTICE, "quoted message", re.compile(r'Replying to ".*"|(?:Reacted to|Removed a .{1,20} from) ".*".{0,20}')),
)
MARK_AFTER_WORDS = re.compile(
    r"\u200e?(?P<edit><This message was edited>|\(edited\))$|\u200e(?:<attached: [^<>]{1,200}>|\w{1,20} omitted)$"
)
# Reactions to the message above, or the day of those below.
_BETWEEN_MESSAGES = re.compile(
    rf"""{_EMOJI}(?:\s?\d+)? | (?:like|heart|laugh)\ \d+ | \{{Reactions\}} | \W{{1,8}}\ \(\d+\)
    | {_WEEKDAY},\ {_DATE} | Today | Yesterday""",
    re.VERBOSE,
)
CHAT_EVENT = re.compile(r"\b(?:added|removed|joined|left|created|changed|encrypted)\b")
# Android names nobody before these, so a colon in one is no label's.
GROUP_EVENT = re.compile(r"\b(?:changed (?:the|this) (?:subject|group)|created (?:the )?group)\b")


def is_only_time(line: str) -> bool:
    """Whether a line gives a time, perhaps with its day, and nothing else."""
    return bool(_ONLY_TIME.fullmatch(line))


def seconds_in(stamp: str) -> int | None:
    """How far into a recording a stamp such as "[1:02:03.5]" is. None for a time of day."""
    time = _TIME_IN_RECORDING.search(stamp)
    if time is None or _TIME_OF_DAY.search(stamp):
        return None
    return sum(int(part) * 60**place for place, part in enumerate(reversed(re.findall(r"\d+", time[0]))))


def is_programs_line(line: str) -> bool:
    """Whether a line of a transcript is like "Ann started transcription", which nobody said."""
    return bool(_PROGRAMS_LINE.fullmatch(line))


def is_between_messages(line: str, previous: str = "") -> bool:
    """Whether a line is a chat window's own, like ":+1:" or its count. What is right under a time is a message."""
    if line.isdigit() and ":" in previous:
        line = f"{previous} {line}"
    return bool(_BETWEEN_MESSAGES.fullmatch(line)) and not is_only_time(previous)


def why_set_aside(message: str) -> tuple[Role, str] | None:
    """The role and reason of what a chat program wrote under a person's name. None for the person's own words."""
    plain = message.translate(WITHOUT_DIRECTION_MARKS).strip()
    for role, reason, pattern in _MESSAGES_SET_ASIDE:
        if pattern.fullmatch(plain):
            return role, reason
    # WhatsApp on an iPhone opens each message of its own with this mark, in any language.
    is_own = message.startswith("\u200e") and (plain[:1].isalpha() or plain.startswith(("~", "+")))
    return (Role.NOTICE, "system message") if is_own else None
