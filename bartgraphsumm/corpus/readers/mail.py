"""An e-mail's body, and MHTML, which is a web page saved in the same form."""

import logging
import re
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


def recognizes(file: DocumentFile) -> bool:
    return file.suffix in (".eml", ".mht", ".mhtml") or bool(_HEADERS.match(file.raw[:_BYTES_TO_LOOK_AT]))


def read(file: DocumentFile) -> Content:
    from email import message_from_bytes, policy

    # Mail servers may pad a line, which hides that quoted-printable text runs on.
    lines = (line.rstrip() for line in file.raw.removeprefix(b"\xef\xbb\xbf").splitlines())
    message = message_from_bytes(b"\n".join(lines), policy=policy.default)
    body: Any = message.get_body(("plain", "html"))
    if body is None:
        raise InputError(f"{file.path}: this e-mail has no text of its own; save its attachments and give those")
    attachments = [part.get_filename() or part.get_content_type() for part in message.walk() if part.is_attachment()]
    if attachments:
        logger.warning("%s: attachments are not read: %s", file.path, ", ".join(attachments))
    try:
        text = body.get_content() if body.get_content_charset() else decode(body.get_payload(decode=True), file.path)
    except LookupError as error:
        raise InputError(f"{file.path}: {error}; save the e-mail as UTF-8 text") from None
    text = text.replace("\r\n", "\n")
    if body.get_content_subtype() == "html":
        return content_of_page(text, file)
    return Content([_SIGNATURE.sub("", text.rstrip())])


READER = DocumentReader(recognizes, read)
