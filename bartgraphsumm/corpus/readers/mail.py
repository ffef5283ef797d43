"""An e-mail's body, and MHTML, which is a web page saved in the same form."""

import logging
import re
from collections.abc import Iterator
from typing import Any

from bartgraphsumm.corpus.readers.document_reader import Content, DocumentFile, DocumentReader
from bartgraphsumm.corpus.readers.web_page import content_of_page
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import decode

logger = logging.getLogger(__name__)

_BYTES_TO_LOOK_AT = 2**15
# A memo may start with "From:" and "To:" too, but has none of the last.
_HEADERS = re.compile(rb"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:mime-version|message-id|return-path|content-type):")
_SIGNATURE = re.compile(r"^-- ?(?:\n.{0,72}){1,7}\Z", re.MULTILINE)
# In flowed text, a space ends each line that goes on in the next. Any line may open with quoting marks or a space.
_FLOWED_BREAK = re.compile(r"(?<!^--) \n(?!\n|-- \n)", re.MULTILINE)
_FLOWED_MARGIN = re.compile(r"^(?:> ?)+|^ ", re.MULTILINE)
# Mail programs put these on text that is UTF-8 or Windows-1252.
_OFTEN_WRONG_CHARSETS = (None, "us-ascii", "iso-8859-1")
_LEAST_SHARE_OF_PLAIN_VERSION = 0.5


def recognizes(file: DocumentFile) -> bool:
    return file.suffix in (".eml", ".mht", ".mhtml") or bool(_HEADERS.match(file.raw[:_BYTES_TO_LOOK_AT]))


def read(file: DocumentFile) -> Content:
    from email import message_from_bytes, policy

    # Mail servers may pad a line, which hides that quoted-printable text runs on.
    padded = file.raw.removeprefix(b"\xef\xbb\xbf").splitlines()
    lines = (line.rstrip() if line.rstrip().endswith(b"=") or line.isspace() else line for line in padded)
    message = message_from_bytes(b"\n".join(lines), policy=policy.default)
    contents = list(_contents(message, file))
    if not contents:
        raise InputError(f"{file.path}: this e-mail has no text of its own; save its attachments and give those")
    attachments = [part.get_filename() or part.get_content_type() for part in message.walk() if _is_attached(part)]
    if attachments:
        logger.warning("%s: attachments are not read: %s", file.path, ", ".join(attachments))
    if len(contents) == 1:
        return contents[0]
    return Content(["\n".join(text for content in contents for text in content.texts)])


def _is_attached(part: Any) -> bool:
    """Apple Mail marks an attached file as inline."""
    return bool(part.is_attachment() or (part.get_filename() and part.get_content_maintype() == "application"))


def _contents(part: Any, file: DocumentFile) -> Iterator[Content]:
    """Each piece of the body, which may go on after a picture or in a forwarded message."""
    if part.is_attachment():
        return
    if part.is_multipart() and part.get_content_subtype() in ("mixed", "rfc822", "digest", "signed"):
        for inner in part.get_payload():
            yield from _contents(inner, file)
        return
    bodies = (part.get_body((kind,)) for kind in ("plain", "html"))
    versions = [_content_of_body(body, file) for body in bodies if body is not None]
    if versions:
        plain, richest = versions[0], versions[-1]
        # A newsletter's plain version may only say "View this in your browser".
        is_stub = len("".join(plain.texts)) < _LEAST_SHARE_OF_PLAIN_VERSION * len("".join(richest.texts))
        yield richest if is_stub else plain


def _content_of_body(body: Any, file: DocumentFile) -> Content:
    if body.get_content_charset() in _OFTEN_WRONG_CHARSETS:
        text = decode(body.get_payload(decode=True), file.path)
    else:
        try:
            text = body.get_content().replace("\r\n", "\n")
        except LookupError as error:
            raise InputError(f"{file.path}: {error}; save the e-mail as UTF-8 text") from None
    if body.get_content_subtype() == "html":
        return content_of_page(text, file)
    if str(body.get_param("format")).lower() == "flowed":
        # With delsp=yes, a line may be broken within a word.
        joint = "" if str(body.get_param("delsp")).lower() == "yes" else " "
        text = _FLOWED_BREAK.sub(joint, _FLOWED_MARGIN.sub("", text))
    return Content([_SIGNATURE.sub("", text.rstrip())])


READER = DocumentReader(recognizes, read)
