"""A saved web page: the screenplay on it, or else its article without menus and comments."""

import logging
import re
import warnings
from dataclasses import replace

from bartgraphsumm.corpus.readers.document_reader import (
    Content,
    DocumentFile,
    DocumentReader,
    screenplay_in,
)
from bartgraphsumm.corpus.readers.page_layout import Layout, page_layout
from bartgraphsumm.corpus.readers.page_tree import article_tree, is_fragment
from bartgraphsumm.screenplay.lines import Line

# Editors put an XML declaration first, and browsers a comment that says where the page was saved from.
_PAGE_OPENING = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.{0,2000}?-->\s*){0,3}<(?:!doctype html|html|head>|body\b)",
    re.IGNORECASE | re.DOTALL,
)


def recognizes(file: DocumentFile) -> bool:
    if file.suffix in (".html", ".htm", ".xhtml") or _PAGE_OPENING.match(file.text):
        return True
    return file.suffix in ("", ".txt", ".php", ".asp", ".aspx") and is_fragment(file.text)


def read(file: DocumentFile) -> Content:
    return content_of_page(file.text, file)


def content_of_page(page: str, file: DocumentFile) -> Content:
    layout = page_layout(page)
    content = screenplay_in(layout.text, file)
    if content is None:
        return Content([_article(page)])
    return Content(content.texts, _numbered_as_in_file(content.lines or [], layout))


def _numbered_as_in_file(lines: list[Line], layout: Layout) -> list[Line]:
    return [replace(line, line=layout.line_numbers[line.line - 1]) for line in lines]


def _article(page: str) -> str:
    # Its downloader, which is never used here, complains on import that it could not use a proxy.
    warnings.filterwarnings("ignore", "SOCKS support in urllib3")
    import trafilatura

    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    return trafilatura.extract(article_tree(page), include_comments=False, include_tables=False) or ""


READER = DocumentReader(recognizes, read)
