"""The lines with which a mail program announces an earlier mail, and what a subject says of a mail."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

_FIELD_NAMES = {
    "from": "from|von|de|da|van|från|fra|od|lähettäjä|от|发件人|差出人",
    "sent": "sent|gesendet|envoyé|enviad[oa](?: el| em)?|inviato|verzonden|skickat|sendt|wysłano|lähetetty|отправлено"
    "|发送时间|送信日時",
    "date": "date|datum|fecha|data|dato|дата|日期",
    "to": "to|an|à|pour|para|a|aan|till?|do|vastaanottaja|кому|收件人|宛先",
    "cc": "cc|kopie|kopia?|копия|抄送",
    "subject": "subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat|aihe|тема|主题|件名",
    "bcc": "bcc",
    "reply": "reply.to",
    "importance": "importance|priority",
    "attachments": "attachments",
    "organization": "organi[sz]ation",
}
# Gmail writes bold type as *From:*, and Thunderbird sets the fields in a table.
_FIELD = re.compile(
    rf"(?<!\S)\**(?:{'|'.join(f'(?P<{key}>{names})' for key, names in _FIELD_NAMES.items())})\s?[:：]\**[\s|]*",
    re.IGNORECASE,
)
_WRAPPED_ADDRESSES = re.compile(r"[,;<]\n.*@|\n.*@.*[>;,\]]$")
_DIVIDER = re.compile(
    r"""(?:[-_=—]{2,40}\ ?|begin\ )
    (?: (?:original|previous|quoted)\ (?:message|e?mail|appointment)
      | (?:ursprüngliche\ |original-)nachricht | message\ d['’]origine
      | mensaje\ original | messaggio\ originale | mensagem\ original | oorspronkelijk\ bericht | reply\ message
      | (?P<forward> forwarded\ (?:message|by\b)[^\n]{0,120}? | weitergeleitete\ nachricht | message\ transféré
        | mensaje\ reenviado | messaggio\ inoltrato | mensagem\ encaminhada | doorgestuurd\ bericht ) )
    (?:\ ?[-_=—]{2,40}|:)""",
    re.IGNORECASE | re.VERBOSE,
)
_WROTE = re.compile(
    r"""\b(?: wrote | writes | quoting | schrieb | a\sécrit | escribió | ha\ scritto | escreveu | schreef | geschreven
    | skrev | kirjoitti | napisał | pisze | napsal | пишет | написал )\b | 写道""",
    re.IGNORECASE | re.VERBOSE,
)
_DATED = re.compile(r"(?:>>> )?(?:On|Am|Le|El|Il|Op|Em|Den|Dne|W dniu) (?:[^\n]{0,30}\d|[A-Z]\w\w(?:\w*day)?, )")
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
# Without a verb, Gmail ends the line with the address, and GroupWise with three marks.
_END_WITHOUT_VERB = re.compile(r"@[\w.-]+ ?> ?:$|>>>$")
_CLOCK = re.compile(r"(?<!\d)\d\d?[:.h]\d\d(?!\d)")
_DAY = re.compile(r"\d|day")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d|\d[/.]\d\d?[/.]\d\d")
_MOST_LINES_OF_ATTRIBUTION = 3
_LONGEST_LINE = 300
# A server may put "[External]" before the first of these.
_SUBJECT_PREFIX = re.compile(
    r"(?:^|(?<=[\]:*]))\s*(?:(?P<reply>re|aw|sv|antw|odp|res|r)|fwd?|wg|tr|rv|enc|vb)(?:\[\d+\])? ?:", re.IGNORECASE
)

# One of these is in any text that has an opening, and it is far quicker to seek.
SIGN_OF_OPENING = re.compile(
    rf"^[> *]{{0,20}}(?:(?:{_FIELD_NAMES['from']})\s?[:：]|{_DIVIDER.pattern})"
    r"|[:：]\s{1,20}>|>\ wrote:|\d:\d\d.{0,200}(?:[:：]|-{3}|>>>)\ *\r?$",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


class Purpose(Enum):
    """What a subject says that its mail does."""

    REPLY = auto()
    FORWARD = auto()
    NEW = auto()


def purpose_of(subject: str) -> Purpose:
    prefix = _SUBJECT_PREFIX.search(subject)
    if not prefix:
        return Purpose.NEW
    return Purpose.REPLY if prefix["reply"] else Purpose.FORWARD


@dataclass(frozen=True)
class Opening:
    """Some lines that announce a mail.

    Attributes:
        length: How many they are.
        is_certain: Whether only a program writes so. "Ann wrote:" may as well lead to a line from her book, and a
            header without a time or an address to a memo.
        fields: Those of its header, by their English names in lower case.
    """

    length: int
    is_certain: bool = True
    is_forward: bool = False
    fields: dict[str, str] = field(default_factory=dict)


def opening_at(lines: Sequence[str], start: int) -> Opening | None:
    """The opening that starts on this line. The lines have no quoting marks, and none is blank."""
    divider = _DIVIDER.fullmatch(lines[start])
    header = header_at(lines, start + bool(divider))
    if divider:
        fields, length = (header.fields, header.length) if header else ({}, 0)
        return Opening(1 + length, is_forward=bool(divider["forward"]), fields=fields)
    return header or _attribution_at(lines, start)


def header_at(lines: Sequence[str], start: int) -> Opening | None:
    """The "From:", "Sent:" and "To:" that start on this line."""
    fields: dict[str, str] = {}
    end = start
    while end < len(lines):
        found = _fields_in(lines[end])
        is_wrapped = bool(fields) and not found and _goes_on(lines[end - 1], lines[end])
        if not is_wrapped and (not found or found.keys() & fields.keys()):
            break
        fields |= found
        end += 1
    if "from" not in fields:
        return None
    # A journey has "From:", "To:" and "Date:" too, and a memo adds "Subject:".
    has_address, is_sent = bool(_ADDRESS.search(fields["from"])), bool(_DAY.search(fields.get("sent", "")))
    if not (is_sent or "subject" in fields or (has_address and "date" in fields)):
        return None
    is_certain = is_sent or has_address or bool(_CLOCK.search(fields.get("date", "")))
    return Opening(end - start, is_certain, fields=fields)


def is_dated(line: str) -> bool:
    """Whether a line opens as "On 3 May, Ann wrote:" does."""
    return bool(_DATED.match(line))


def _fields_in(line: str) -> dict[str, str]:
    """A line has several fields where the breaks between them were lost."""
    first = _FIELD.match(line)
    if not first:
        return {}
    is_run_together = first.lastgroup == "from" and len(line) <= _LONGEST_LINE
    names = list(_FIELD.finditer(line)) if is_run_together else [first]
    ends = [*(name.start() for name in names[1:]), len(line)]
    return {str(name.lastgroup): line[name.end() : end] for name, end in zip(names, ends, strict=True)}


def _goes_on(line: str, next_line: str) -> bool:
    return len(next_line) <= _LONGEST_LINE and bool(_WRAPPED_ADDRESSES.search(f"{line[-1]}\n{next_line}"))


def _attribution_at(lines: Sequence[str], start: int) -> Opening | None:
    """A line such as "On 3 May 2021 at 09:12, Ann <ann@example.org> wrote:", which may be wrapped."""
    may_be_wrapped = is_dated(lines[start]) or lines[start].endswith("<") or lines[start].startswith(">>> ")
    words = ""
    for length, line in enumerate(lines[start : start + (_MOST_LINES_OF_ATTRIBUTION if may_be_wrapped else 1)], 1):
        words = f"{words} {line}"
        if len(words) > _LONGEST_LINE or line.endswith((".", "!", "?")) or (length > 1 and is_dated(line)):
            return None
        if line.endswith((":", "：", "wrote ---", "wrote ----", ">>>")):
            has_time, has_year = bool(_CLOCK.search(words)), bool(_YEAR.search(words))
            if _WROTE.search(words):
                is_addressed = bool(_ADDRESS.search(words)) and (has_time or has_year)
                return Opening(length, is_certain=is_addressed or (is_dated(lines[start]) and has_time and has_year))
            return Opening(length) if has_time and has_year and _END_WITHOUT_VERB.search(words) else None
    return None
