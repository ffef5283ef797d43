"""The earlier mails that a mail quotes or forwards, and whether they are meant to be read."""

import re
from collections.abc import Mapping, Sequence

from bartgraphsumm_english.blocks import NOT_IN_BODY, Block, Role
from bartgraphsumm_english.dates import date_in
from bartgraphsumm_english.mail.lines import Line, lines_of, paragraphs_of, set_aside
from bartgraphsumm_english.mail.notes import corrects, only_points
from bartgraphsumm_english.mail.notices import with_notices, without_signature
from bartgraphsumm_english.mail.openings import Opening, Purpose, is_dated, opening_at, purpose_of
from bartgraphsumm_english.terms import has_words
from bartgraphsumm_english.wrapping import is_closed

HEADER = "mail header"
_QUOTED, _CORRECTED = "quoted mail", "forwarded mail that the note corrects"
# A writer who cites someone seldom keeps to these forms.
_USUAL_ATTRIBUTION = re.compile(r"On .*, [A-Z][^,]* wrote:| wrote on \d")
_SHORTEST_OVERFULL_LINE = 60
_MOST_NESTED_MAILS = 50


def mail_blocks(blocks: Sequence[Block], subject: str, purpose: Purpose) -> list[Block]:
    """A mail's blocks, with its notices and its history marked. They come and go in the order of their offsets."""
    lines = lines_of(blocks)
    # A reply may have been given a subject of its own.
    if purpose is Purpose.NEW and lines and lines[-1].depth:
        note = own_words(list(paragraphs_of([line for line in lines if not line.depth])))
        is_announced = any(paragraph.endswith(":") for paragraph in note)
        if not is_announced and corrects(note, [line.words for line in lines if line.depth]):
            purpose = Purpose.REPLY
    return in_order(with_earlier_mails(lines, {"subject": subject}, purpose), blocks)


def in_order(marked: Sequence[Block], given: Sequence[Block]) -> list[Block]:
    """The blocks that were made of a mail's lines, among those of the given ones that were set aside already."""
    apart = [block for block in given if block.role in (Role.NOTICE, Role.VOID)]
    return sorted([*apart, *marked], key=lambda block: block.start)


def with_earlier_mails(lines: Sequence[Line], fields: Mapping[str, str], purpose: Purpose) -> list[Block]:
    """The lines of a mail with these header fields as blocks, in no order.

    What a reply quotes is history. What is forwarded is meant to be read, unless the note above it corrects it. Each
    round takes one mail, and leaves to the next the mail in it that is meant to be read.
    """
    blocks: list[Block] = []
    depth = 0
    for _ in range(_MOST_NESTED_MAILS):
        own_lines, earlier, opening = _divided(lines, depth, purpose)
        own = with_notices(list(paragraphs_of(own_lines)))
        if not earlier:
            return blocks + own
        header, lines = earlier[: opening.length], earlier[opening.length :]
        reason = why_set_aside(own, list(paragraphs_of(lines)), _is_forward(purpose, fields, opening))
        # Answers between quoted lines are more than a note.
        if purpose is Purpose.REPLY and own_words([block for block in own if block.start > earlier[0].block.start]):
            reason = reason or _QUOTED
        if reason and not _is_later(opening.fields, fields):
            return blocks + own + set_aside(earlier, Role.HISTORY, reason)
        blocks += without_signature(own) + set_aside(header, Role.NOTICE, HEADER)
        fields, depth = opening.fields, min((line.depth for line in lines), default=0)
        purpose = purpose_of(fields.get("subject", "Re:"))
    return [*blocks, *paragraphs_of(lines)]


def why_set_aside(own: Sequence[Block], earlier: Sequence[Block], is_forward: bool) -> str:
    """The reason for which an earlier mail is not read with the one that brings it, or "" if it is read."""
    note = own_words(own)
    if not (is_forward or only_points(note)):
        return _QUOTED
    return _CORRECTED if note and corrects(note, [block.text for block in earlier]) else ""


def own_words(blocks: Sequence[Block]) -> list[str]:
    """The paragraphs that are a writer's own."""
    return [block.text for block in blocks if block.role not in NOT_IN_BODY and has_words(block.text)]


def _divided(lines: Sequence[Line], depth: int, purpose: Purpose) -> tuple[list[Line], list[Line], Opening]:
    """A mail's own lines, those of earlier mails, and the opening of the first of those."""
    words = [line.words for line in lines]
    own: list[Line] = []
    earlier: list[Line] = []
    first = Opening(0)
    # In a new mail, ">" may cite anything until a line announces a mail.
    is_quoting = purpose is not Purpose.NEW
    unmarked = _unmarked_history(words) if is_quoting and not any(line.depth > depth for line in lines) else None
    number = 0
    while number < len(lines):
        opening = opening_at(words, number)
        end = number + (opening.length if opening else 1)
        leads_to_quote = any(line.depth > depth for line in lines[number : end + 1])
        if opening and (number == unmarked or _is_borne_out(opening, words[number], is_quoting, leads_to_quote)):
            first = first if earlier else opening
            # A mail that is not quoted has no mark for its end.
            end = end if leads_to_quote else len(lines)
            earlier += lines[number:end]
            is_quoting = True
        else:
            end = number + 1
            is_quoted = lines[number].depth > depth or _has_lost_mark(lines, number, depth)
            (earlier if is_quoting and is_quoted else own).append(lines[number])
        number = end
    return own, earlier, first


def _is_borne_out(opening: Opening, first_line: str, is_quoting: bool, leads_to_quote: bool) -> bool:
    """Whether an opening announces a mail, though a writer might have typed it herself."""
    if opening.is_certain or opening.fields:
        return opening.is_certain or is_quoting
    return leads_to_quote and (is_quoting or is_dated(first_line))


def _unmarked_history(lines: Sequence[str]) -> int | None:
    """The line of a reply's only opening, such as "On Monday, Ann wrote:", if the words above correct those below."""
    starts = (number for number in range(len(lines)) if opening_at(lines, number))
    start = next(starts, None)
    if not start or next(starts, None) or not _USUAL_ATTRIBUTION.search(lines[start]):
        return None
    return start if corrects(lines[:start], lines[start + 1 :]) else None


def _has_lost_mark(lines: Sequence[Line], number: int, depth: int) -> bool:
    """A quoted line that has grown too long is wrapped again, and its last words get no mark."""
    if not 0 < number < len(lines) - 1:
        return False
    before, line, after = lines[number - 1 : number + 2]
    is_overfull = len(before.words) >= _SHORTEST_OVERFULL_LINE and not is_closed(before.words)
    return min(before.depth, after.depth) > depth and is_overfull and not line.words[0].isupper()


def _is_forward(purpose: Purpose, fields: Mapping[str, str], opening: Opening) -> bool:
    """Outlook's forward looks like its reply. Under a subject of the writer's own, it is taken for a forward."""
    subjects = {fields.get("subject", ""), opening.fields.get("subject", "")}
    has_own_subject = purpose is Purpose.NEW and len(subjects - {""}) > 1
    return opening.is_forward or purpose is Purpose.FORWARD or has_own_subject


def _is_later(fields: Mapping[str, str], above: Mapping[str, str]) -> bool:
    """A thread may be pasted with its oldest mail first."""
    day, day_above = (date_in(f"Date: {each.get('sent') or each.get('date')}") for each in (fields, above))
    if day and day_above and day != day_above:
        return day > day_above
    purposes = [purpose_of(each.get("subject", "Fwd:")) for each in (above, fields)]
    return "from" in above and purposes == [Purpose.NEW, Purpose.REPLY]
