"""A saved web page: the screenplay on it, or else its article without menus and comments."""

import logging
import re

from bartgraphsumm.corpus.readers.document_reader import (
    Content,
    DocumentFile,
    DocumentReader,
    screenplay_in,
)

# Editors put an XML declaration first, and browsers a comment that says where the page was saved from.
_PAGE_OPENING = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.{0,2000}?-->\s*){0,3}<(?:!doctype html|html)", re.IGNORECASE | re.DOTALL
)


def recognizes(file: DocumentFile) -> bool:
    return file.suffix in (".html", ".htm", ".xhtml") or bool(_PAGE_OPENING.match(file.text))


def read(file: DocumentFile) -> Content:
    return screenplay_in(_page_layout(file.text), file) or Content([_article(file.text)])


def _page_layout(page: str) -> str:
    """Script sites put the screenplay in <pre>. Lines keep their numbers in the file."""
    page = re.sub(r"(?is)<(script|style)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", lambda m: "\n" * m[0].count("\n"), page)
    if opening := re.search(r"(?i)<pre\b[^<>]*>", page):
        end = max((closing.start() for closing in re.finditer(r"(?i)</pre>", page)), default=len(page))
        page = "\n" * page.count("\n", 0, opening.end()) + page[opening.end() : end]
    else:
        page = re.sub(r"(?i)</p>\n?", "\n\n", re.sub(r"(?i)<br\b[^<>]*>\n?", "\n", page))
    return re.sub(r"</?[A-Za-z][^<>]*>", lambda tag: "\n" * tag[0].count("\n"), page)


def _article(page: str) -> str:
    import trafilatura

    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    if not _PAGE_OPENING.match(page):
        page = f"<html><body>{page}</body></html>"
    return trafilatura.extract(page, include_comments=False, include_tables=False) or ""


READER = DocumentReader(recognizes, read)
