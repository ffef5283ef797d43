"""One file as a user has it: text, Markdown, a web page, PDF, Word, DUC's SGML, Fountain or Final Draft."""

import io
import logging
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

from bartgraphsumm.corpus.cleaning import unwrap
from bartgraphsumm.corpus.duc import is_sgml, sgml_documents
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import MAX_TEXT_BYTES, decode, read_bytes, suffix_of
from bartgraphsumm.screenplay.formats import final_draft_lines, fountain_lines
from bartgraphsumm.screenplay.lines import Line, label_lines
from bartgraphsumm.screenplay.script import is_screenplay

MAX_PDF_PAGES = 2000
_WEB_PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.{0,2000}?-->\s*){0,3}<(?:!doctype html|html)", re.I | re.DOTALL)
# The width of a character in the 12-point Courier of screenplays.
_COURIER_POINTS = 7.2


@dataclass(frozen=True)
class Content:
    """`lines` is set for a screenplay. Only SGML has more than one text."""

    texts: list[str]
    lines: list[Line] | None = None


def read_content(path: Path, screenplay: bool | None = None) -> Content:
    """`screenplay` says whether the file is one; None leaves that to its look."""
    return content_of(read_bytes(path), path, screenplay)


def content_of(raw: bytes, path: Path, screenplay: bool | None) -> Content:
    suffix = suffix_of(path)
    if suffix == ".fdx" or b"<FinalDraft" in raw[:200]:
        return _labelled(final_draft_lines(raw, path), screenplay)
    if raw.lstrip().startswith(b"%PDF-"):
        layout = _pdf_text(raw, path)
        return _screenplay_in(layout, screenplay) or Content([unwrap(re.sub(r"(?m)^ +|(?<= ) +", "", layout))])
    if raw.startswith(b"PK\x03\x04"):
        text = _word_text(raw, path)
        return _screenplay_in(text, screenplay) or Content([text])
    text = decode(raw, path)
    if suffix in (".fountain", ".spmd"):
        return _labelled(fountain_lines(text), screenplay)
    if is_sgml(text):
        return Content(sgml_documents(text))
    if suffix in (".html", ".htm", ".xhtml") or _WEB_PAGE.match(text):
        return _screenplay_in(_page_layout(text), screenplay) or Content([_article(text)])
    return _screenplay_in(text, screenplay) or Content(
        [_markdown_text(text) if suffix in (".md", ".markdown") else text]
    )


def read_screenplay_lines(path: Path) -> list[Line]:
    lines = read_content(path, screenplay=True).lines
    if not lines or not is_screenplay(lines, is_expected=True):
        raise InputError(f"{path} is not a screenplay: it has no scene headings, and no characters who speak in turn")
    return lines


def _labelled(lines: list[Line], screenplay: bool | None) -> Content:
    return Content(["\n".join(line.text for line in lines)], None if screenplay is False else lines)


def _screenplay_in(layout: str, screenplay: bool | None) -> Content | None:
    lines = [] if screenplay is False else label_lines(layout)
    return _labelled(lines, True) if screenplay or (lines and is_screenplay(lines)) else None


def _pdf_text(raw: bytes, path: Path) -> str:
    """With each line's indentation, and a blank line where the page leaves room for one."""
    import pdfplumber

    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    lines: list[tuple[float, str]] = []
    try:
        with pdfplumber.open(io.BytesIO(raw)) as pdf:
            if len(pdf.pages) > MAX_PDF_PAGES:
                raise InputError(f"{path} has {len(pdf.pages)} pages, past the limit of {MAX_PDF_PAGES}")
            for page in pdf.pages:
                bottom = None
                for line in page.extract_text_lines(return_chars=False, layout=True, x_tolerance=1.5):
                    if bottom is None or line["top"] - bottom > 0.7 * (line["bottom"] - line["top"]):
                        lines.append((line["x0"], ""))
                    lines.append((line["x0"], line["text"]))
                    bottom = line["bottom"]
                page.close()
    except InputError:
        raise
    except Exception as error:  # Damaged bytes surface as almost any exception.
        raise InputError(f"{path}: this PDF is damaged or locked by a password ({type(error).__name__})") from None
    if sum(len(text.split()) for _, text in lines) < 3 * len(pdf.pages) or not lines:
        raise InputError(f"{path}: this PDF has no text layer, so it is probably a scan; run OCR on it first")
    margin = min(left for left, _ in lines)
    return "\n".join(" " * min(round((left - margin) / _COURIER_POINTS), 200) + text for left, text in lines)


def _word_text(raw: bytes, path: Path) -> str:
    from docx import Document
    from docx.text.paragraph import Paragraph

    try:
        if sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(raw)).infolist()) > 4 * MAX_TEXT_BYTES:
            raise InputError(f"{path} unpacks to more than the limit of {4 * MAX_TEXT_BYTES >> 20} MB")
        document = Document(io.BytesIO(raw))
        return "\n".join(Paragraph(each, document).text for each in document.element.body.xpath(".//w:p"))
    except InputError:
        raise
    except Exception:
        raise InputError(f"{path} is an archive or a damaged Word file; save the document as .docx or text") from None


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
    whole = page if _WEB_PAGE.match(page) else f"<html><body>{page}</body></html>"
    return trafilatura.extract(whole, include_comments=False, include_tables=False) or ""


def _markdown_text(text: str) -> str:
    from markdown_it import MarkdownIt

    body = re.sub(r"\A---\n(?:.+\n){1,50}?---\n", "", text)
    breaks = {"softbreak": " ", "hardbreak": "\n"}
    return "\n".join(
        "".join(
            each.content if each.type in ("text", "code_inline") else breaks.get(each.type, "")
            for each in block.children
        )
        for block in MarkdownIt().enable("table").parse(body)
        if block.children
    )
