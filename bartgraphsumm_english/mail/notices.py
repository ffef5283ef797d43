"""The notices in a mail: signatures, stock texts and the names of pictures."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bartgraphsumm_english.blocks import Block, Role
from bartgraphsumm_english.mail.notes import POSTSCRIPT, is_sign_off, signature_in
from bartgraphsumm_english.mail.stock_texts import stock_reasons
from bartgraphsumm_english.sentences import ends_sentence
from bartgraphsumm_english.words import count_words, one_line

SIGNATURE_LINE = "-- "
_DEVICE = r"(?i:ipad|android|galaxy|pixel|samsung|blackberry|(?:i|smart)?phone|mobile|device|tablet|outlook|g?mail)"
_SENT_FROM_DEVICE = re.compile(
    rf"""(?: Sent\ (?:from|via|with|using)\ (?:[\w&,®™-]+\ ){{0,10}}{_DEVICE} | Get\ Outlook )
    (?:\ [\w®™-]+){{0,3}} [.!]?
    (?:[ ,-]{{0,3}}(?i:please\ excuse|apologies\ for)[\w ]{{1,40}}\.?)?
    (?:\ ?<http\S+>[\w ]{{0,30}})?""",
    re.VERBOSE,
)
_PICTURE = re.compile(r"\[(?:cid|image):[^\]]*\](?:<\S+>)?")
_MOST_LINES_OF_SIGNATURE = 15
_MOST_WORDS_OF_SIGNATURE_LINE = 25


def stands_alone(line: str) -> bool:
    """Whether a line is no part of the paragraphs around it, however those are wrapped."""
    return line == SIGNATURE_LINE or any(form.fullmatch(line.strip()) for form in (_SENT_FROM_DEVICE, _PICTURE))


def with_notices(blocks: Sequence[Block]) -> list[Block]:
    """The blocks of one mail, without any that it quotes, with its signature and its stock texts marked as notices."""
    texts = [one_line(block.text) for block in blocks]
    reasons = stock_reasons(texts)
    lines_left = 0
    for number, (block, text) in enumerate(zip(blocks, texts, strict=True)):
        if block.text == SIGNATURE_LINE:
            lines_left = _MOST_LINES_OF_SIGNATURE
        elif POSTSCRIPT.match(text) or (count_words(text) > _MOST_WORDS_OF_SIGNATURE_LINE and not reasons[number]):
            lines_left = 0
        if lines_left > 0 or _SENT_FROM_DEVICE.fullmatch(text):
            reasons[number] = reasons[number] or "signature"
        elif _PICTURE.fullmatch(text):
            reasons[number] = "picture"
        lines_left -= 1
    marked = zip(blocks, reasons, strict=True)
    return [replace(block, role=Role.NOTICE, reason=reason) if reason else block for block, reason in marked]


def without_signature(note: Sequence[Block]) -> list[Block]:
    """A note above a forwarded mail, which would seem to be its footer, with the lines that sign it as notices."""
    texts = [one_line(block.text) for block in note]
    end = start = signature_in(texts)
    while (
        end < len(note)
        and not POSTSCRIPT.match(texts[end])
        and (is_sign_off(texts[end]) or not ends_sentence(texts[end]))
    ):
        end += 1
    signature = (replace(each, role=Role.NOTICE, reason=each.reason or "signature") for each in note[start:end])
    return [*note[:start], *signature, *note[end:]]
