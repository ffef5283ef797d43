"""What is read of a cluster's documents: their own words, without what a crawler picked up along with them."""

import html
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from html.entities import html5

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm_english.blocks import NOT_IN_BODY, Block, Role
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.furniture import is_crawl_notice, is_notice, without_notices
from bartgraphsumm_english.hyphens import spellings_in
from bartgraphsumm_english.rows import with_cells_parted
from bartgraphsumm_english.words import one_line, words_of
from bartgraphsumm_english.wrapping import unwrapped

# The semicolon is required: html.unescape alone turns "?a=1&copy=2" into "?a=1©=2".
_ENTITY = re.compile(r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff]")

# Each step of a summary asks for its cluster's documents, and should get those whose sentences and parse are known.
_MOST_CLUSTERS_KEPT = 16


def texts_of(cluster: Cluster, should_clean: bool) -> list[str]:
    """The texts of `numbered_documents`, without their places."""
    return [document.text for document in numbered_documents(cluster, should_clean).values()]


def numbered_documents(cluster: Cluster, should_clean: bool) -> dict[int, Document]:
    """The bodies that have text, by their places in the cluster. If cleaning would leave none, none is cleaned."""
    return dict(_numbered(cluster.documents, should_clean))


@lru_cache(_MOST_CLUSTERS_KEPT)
def _numbered(documents: tuple[Document, ...], should_clean: bool) -> Mapping[int, Document]:
    filled = {number: document for number, document in enumerate(documents) if document.body.text.strip()}
    if should_clean and (cleaned := clean(filled)):
        return cleaned
    return {number: _copy_of_body(document) for number, document in filled.items()}


def _copy_of_body(document: Document) -> Document:
    """What is worked out for a document stays with it, and a caller may hold a whole corpus."""
    return replace(document.body)


def clean(documents: Mapping[int, Document]) -> dict[int, Document]:
    """The documents that have something to say, cleaned, and each once."""
    kept = {}
    seen = set()
    for number, document in documents.items():
        cleaned = clean_document(document)
        words = " ".join(words_of(cleaned.text))
        if cleaned.text and words not in seen:
            kept[number] = cleaned
            seen.add(words)
    return kept


def clean_document(document: Document) -> Document:
    """A document's body with a line for each block, and no notices. Nothing is left of a web archive's notice."""
    lines = list(_lines_of(_copy_of_body(document)))
    blocks = []
    if not is_crawl_notice(" ".join(line for line, _ in lines)):
        for line, block in lines:
            text = without_notices(line)
            if block.role not in NOT_IN_BODY and not is_notice(text):
                blocks.append(_with_text(block, text))
    return Document.of_blocks(blocks, document.name, document.date, document.marked_kind)


def _lines_of(document: Document) -> Iterator[tuple[str, Block]]:
    """Each block's text, unwrapped and in plain characters, with the block. A table gives a line for each row."""
    is_wrapped = any("\n" in block.text or "\f" in block.text for block in document.blocks)
    spellings = spellings_in(document.text) if is_wrapped else set()
    for block in document.blocks:
        text = unwrapped(block.text, spellings) if is_wrapped and block.role is not Role.TABLE else block.text
        for line in _in_plain_characters(text).splitlines():
            if line.strip():
                yield one_line(with_cells_parted(line) if block.role is Role.TABLE else line), block


def _with_text(block: Block, text: str) -> Block:
    """The block with its cleaned text, in which the label may have become shorter."""
    label = one_line(_in_plain_characters(block.text[: block.label_length]))
    words = text.removeprefix(label).lstrip()
    return replace(block, text=text, label_length=len(text) - len(words))


def _in_plain_characters(text: str) -> str:
    return _INVISIBLE.sub("", _ENTITY.sub(_unescape, text))


def _unescape(entity: re.Match[str]) -> str:
    name = entity[1]
    if name.startswith("#") or name in html5:
        return html.unescape("&" + name)
    return "&" + name
