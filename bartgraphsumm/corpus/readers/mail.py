"""An e-mail's body, and MHTML, which is a web page saved in the same form."""

import datetime
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from unicodedata import normalize

from bartgraphsumm.corpus.readers.document_reader import Content, DocumentFile, DocumentReader
from bartgraphsumm.corpus.readers.marked_blocks import with_wraps_joined
from bartgraphsumm.corpus.readers.web import content_of_page
from bartgraphsumm.corpus.readers.web.blocks import blocks_within
from bartgraphsumm.corpus.readers.web.tree import page_tree
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import as_text, decode
from bartgraphsumm_english.blocks import NOT_IN_BODY, Block, Role
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.mail.history import mail_blocks, own_words, why_set_aside
from bartgraphsumm_english.mail.lines import paragraphs_in, with_quoting_marks
from bartgraphsumm_english.mail.notes import says_nothing
from bartgraphsumm_english.mail.notices import SIGNATURE_LINE, without_signature
from bartgraphsumm_english.mail.openings import Purpose, purpose_of
from bartgraphsumm_english.words import count_words, one_line

logger = logging.getLogger(__name__)

_BYTES_TO_LOOK_AT = 2**15
# A memo may start with "From:" and "To:" too, but has none of the last.
_HEADERS = re.compile(rb"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:mime-version|message-id|return-path|content-type):")
_SAVED_PAGES = (".mht", ".mhtml")
# A line of flowed text: its quoting marks, a space that is only padding, and its words.
_FLOWED_LINE = re.compile(r"((?:> ?)*) ?(.*)")
_INNER_MARKS = re.compile(r"\n *(?:> ?)+(?![=$£€]?\d)|\n *(?:> )+")
# Outlook's plain version has a link's address after its words.
_LINK_ADDRESS = re.compile(r"(?<=[\w.?])<(?:mailto|tel|https?):[^\s<>]*>")
_DASHES = re.compile(r"^[ \t]*(--[ \xa0]*)$", re.MULTILINE)
_QUOTES = """.//blockquote[@type='cite' or contains(@class, 'quote') or contains(../@class, 'quote')
    or contains(@style, 'border-left')]"""
# Programs indent with this tag too, but then give it a style, or mark their quotes otherwise.
_BARE_QUOTES = ".//blockquote[not(@style)]"
_LEAST_SHARE_OF_PLAIN_VERSION = 0.5


def recognizes(file: DocumentFile) -> bool:
    return file.suffix in (".eml", *_SAVED_PAGES) or bool(_HEADERS.match(file.raw[:_BYTES_TO_LOOK_AT]))


def read(file: DocumentFile) -> Content:
    from email import message_from_bytes, policy

    # Mail servers may pad a line, which hides that quoted-printable text runs on.
    padded = file.raw.removeprefix(b"\xef\xbb\xbf").splitlines()
    lines = (line.rstrip() if line.rstrip().endswith(b"=") or line.isspace() else line for line in padded)
    message = message_from_bytes(b"\n".join(lines), policy=policy.default)
    attachments = [part.get_filename() or part.get_content_type() for part in message.walk() if _is_attached(part)]
    if not any(part.get_content_maintype() == "text" and not _is_attached(part) for part in message.walk()):
        raise InputError(f"{file.path}: this e-mail has no text of its own; save its attachments and give those")
    if attachments:
        logger.warning("%s: attachments are not read: %s", file.path, ", ".join(attachments))
    page = message.get_body(("html",))
    if page is not None and (file.suffix in _SAVED_PAGES or "snapshot-content-location" in message):
        return content_of_page(_text_of(page, file), file, _sheets_in(message))
    return Content.of_blocks(_blocks_of(message, file), _date_of(message))


def _blocks_of(message: Any, file: DocumentFile) -> list[Block]:
    """A message's subject, its text, and then each message that it encloses."""
    subject = one_line(str(message["subject"] or ""))
    purpose = purpose_of(subject)
    if purpose is Purpose.NEW and ("in-reply-to" in message or not subject):
        purpose = Purpose.REPLY
    parts = list(_parts(message))
    text = Document.of_blocks(block for part in parts if not _is_message(part) for block in _best_version(part, file))
    own = list(map(_without_marks, mail_blocks(text.blocks, subject, purpose)))
    messages = [part.get_payload(0) for part in parts if _is_message(part)]
    enclosed = [block for each in messages for block in _blocks_of(each, file)]
    # A digest's list of topics corrects nothing.
    if len(messages) == 1 and (reason := why_set_aside(own, enclosed, is_forward=True)):
        enclosed = [replace(block, role=Role.HISTORY, reason=reason) for block in enclosed]
    elif enclosed:
        own = without_signature(own)
    words = own_words([*own, *enclosed])
    # The subject of a reply is not its writer's, and may be what a bare "No" denies.
    if not words or (purpose is Purpose.NEW and says_nothing(words)):
        return [Block(Role.PARAGRAPH, subject), *own, *enclosed]
    return [Block(Role.NOTICE, subject, reason="subject"), *own, *enclosed]


def _date_of(message: Any) -> datetime.date | None:
    with suppress(ValueError, OverflowError):
        sent = getattr(message["date"], "datetime", None)
        return sent.date() if sent else None
    return None


def _sheets_in(message: Any) -> dict[str, str]:
    """A saved page's style sheets, by each address that the page may call them by."""
    sheets: dict[str, str] = {}
    for part in message.walk():
        if part.get_content_type() == "text/css":
            addresses = (str(part["content-location"]), f"cid:{str(part['content-id']).strip('<>')}")
            sheets |= dict.fromkeys(addresses, decode(part.get_payload(decode=True)))
    return sheets


def _is_message(part: Any) -> bool:
    return bool(part.get_content_type() == "message/rfc822" and part.is_multipart())


def _is_attached(part: Any) -> bool:
    """Apple Mail marks a file as inline, and other programs forward a message as an attachment."""
    is_file = part.is_attachment() or (part.get_filename() and part.get_content_maintype() == "application")
    return bool(is_file) and not _is_message(part)


def _parts(part: Any) -> Iterator[Any]:
    """Each piece of the body, which may go on after a picture or in an enclosed message."""
    if part.is_multipart() and part.get_content_subtype() in ("mixed", "digest", "signed"):
        for inner in part.get_payload():
            yield from _parts(inner)
    elif not _is_attached(part):
        yield part


def _best_version(part: Any, file: DocumentFile) -> list[Block]:
    plain, page = (part.get_body((kind,)) for kind in ("plain", "html"))
    plain_blocks = [] if plain is None else _plain_blocks(plain, file)
    page_blocks = [] if page is None else _page_blocks(_text_of(page, file))
    # A newsletter's plain version may only say "View this in your browser", and none shows what is struck out.
    is_stub = _length(plain_blocks) <= _LEAST_SHARE_OF_PLAIN_VERSION * _length(page_blocks)
    strikes_out = any(block.role is Role.VOID for block in page_blocks)
    # Samsung's has lost its line breaks.
    is_run_together = any("--------From: " in block.text for block in plain_blocks)
    return page_blocks if page_blocks and (is_stub or strikes_out or is_run_together) else plain_blocks


def _text_of(body: Any, file: DocumentFile) -> str:
    raw, charset = body.get_payload(decode=True), body.get_content_charset("utf-8")
    return normalize("NFC", as_text(raw.replace(b"\0", b""), f"{file.path} (its text)", declared=charset))


def _page_blocks(page: str) -> list[Block]:
    """All of a mail's HTML. It has no article to be found in it, as a web page has."""
    tree = page_tree(page)
    for quote in tree.xpath(_QUOTES) or tree.xpath(_BARE_QUOTES):
        quote.set("type", "cite")
        # Gmail's writer answers within what holds the quotes, between them.
        if quote.getparent().tag == "div":
            quote.getparent().set("class", "")
    blocks = list(with_wraps_joined(blocks_within(tree)))
    # Blocks are trimmed, so only the tree shows which "--" has the space that opens a signature.
    places = [place for place, block in enumerate(blocks) if block.text == "--"]
    for place, dashes in zip(places, _DASHES.findall("\n".join(tree.itertext())), strict=False):
        blocks[place] = replace(blocks[place], text=SIGNATURE_LINE if len(dashes) == len(SIGNATURE_LINE) else "--")
    return blocks


def _plain_blocks(body: Any, file: DocumentFile) -> list[Block]:
    text = _text_of(body, file)
    if str(body.get_param("format")).lower() == "flowed":
        text = _unflowed(text, breaks_words=str(body.get_param("delsp")).lower() == "yes")
    # quotequail and mail-parser-reply lose answers that stand between quoted lines.
    return with_quoting_marks(paragraphs_in(text), text)


def _unflowed(text: str, breaks_words: bool) -> str:
    """Flowed text with a line per paragraph. A space ends each line that goes on in the next one of its depth."""
    pieces = []
    open_depth = None
    for line in text.split("\n"):
        marks, words = _FLOWED_LINE.findall(line)[0]
        depth = marks.count(">")
        goes_on = depth == open_depth and words not in ("", "-- ")
        is_open = words.endswith(" ") and words != "-- "
        pieces += ["" if goes_on else "\n" + marks, words[:-1] if is_open and breaks_words else words]
        open_depth = depth if is_open else None
    return "".join(pieces)


def _without_marks(block: Block) -> Block:
    text = _INNER_MARKS.sub("\n", block.text)
    return replace(block, text=text if block.role in NOT_IN_BODY else _LINK_ADDRESS.sub("", text))


def _length(blocks: Sequence[Block]) -> int:
    return sum(map(count_words, own_words(blocks)))


READER = DocumentReader(recognizes, read)
