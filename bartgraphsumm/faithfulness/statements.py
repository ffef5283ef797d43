"""What a summary's file states, without the headings, markers and lead-ins that only lay it out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from bartgraphsumm.corpus.corpora import read_summaries
from bartgraphsumm.corpus.documents import content_of
from bartgraphsumm.corpus.readers import document_reader_for, markdown, plain_text
from bartgraphsumm.corpus.readers.document_reader import DocumentFile
from bartgraphsumm.faithfulness.numbering import CITATION_MARK
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import read_bytes, readable
from bartgraphsumm.runtime.formats import holds_records
from bartgraphsumm_english.blocks import NOT_IN_BODY, Block, Role
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.grammar.verbs import SUBJECTS
from bartgraphsumm_english.hyphens import spellings_in
from bartgraphsumm_english.leaning import without_connective
from bartgraphsumm_english.sentences import ends_sentence
from bartgraphsumm_english.terms import has_words
from bartgraphsumm_english.words import one_line
from bartgraphsumm_english.wrapping import unwrapped

_MARKUP = re.compile(r"^ *(?:#{1,6}|[-*+|]|\d{1,3}[.)]) |\*\*|\]\(", re.MULTILINE)
_LONG_OPEN_LINE = re.compile(r"^.{40,}[\w,]\n\S", re.MULTILINE)
_REWRITINGS = {
    # A fence round the whole answer holds no code.
    r"(?s)\A\s*```(?:markdown|md|text)?\n(.*)\n```\s*\Z": r"\1",
    # "[1](address)" would leave a bare number.
    r"(?<!\[)(\[\d{1,3}\])\([^()\s]*\)": r"\1",
    # "**Costs.** They rose." has a lead-in.
    r"(?m)^([-*+\d.) ]*\*\*(?:\w+ ){0,2}\w+)(?:\.\*\*|\*\*\.)(?= \S)": r"\1:**",
    # So short a line was not wrapped.
    r"(?m)^(.{1,30})\n(?=[A-Z])": "\\1  \n",
}
# A lead-in with a figure claims something, and a pronoun or a quotation needs its lead-in.
_LEAD_IN = re.compile(r"((?:[^\s\d:.!?]+ ){0,4}[^\s\d:.!?]+)(?::| [–—-]) (?!(?:I|We|He|She|It|They)\b)(?=[A-Z\d])")
_ANNOUNCEMENT = re.compile(r"(?i)(?:(?:sure|certainly)[,!] )?(?:here|below)\b")
_REFERENCES = re.compile(r"(?i)(?:sources?|references?|citations?):?")
_HEADING = re.compile(r"#+ .*|(?:\d+\.)?[^.]*:\**|\*\*[^*.]+\*\*")
# Holds the place of a sentence until its line is tidied.
_DROPPED = "\0"
_ADDRESS = re.compile(r"https?://|\w\.(?:txt|md|pdf|docx|html?)\b")


@dataclass(frozen=True)
class Statements:
    """`text` has a line for each paragraph or item. `left_out` has the words that claim nothing."""

    name: str
    text: str
    left_out: tuple[str, ...]


def read_statements(path: Path) -> Statements:
    statements = _statements_of(_file_at(path))
    if not statements.text:
        raise InputError(f"{path}: the summary is empty, or has only headings and the like; there is nothing to check")
    return statements


def stated_in(summary: str) -> str:
    """What a model's answer states, with a line for each paragraph or item."""
    file = DocumentFile(Path("summary.md"), summary.encode(errors="replace"), screenplay=False)
    return _statements_of(file).text if has_words(summary) else ""


def with_replacements(summary: str, sentences: Sequence[str], replacements: Sequence[str]) -> str:
    """The summary with other words for some of its stated `sentences`, in the same layout.

    An empty replacement drops its sentence, and with it an item or a heading that has nothing left.
    """
    text, end, is_after_gap = "", 0, False
    # A heading states nothing, but may have the words of a sentence under it.
    body = re.sub(r"(?m)^#+ .*", lambda heading: " " * len(heading[0]), summary)
    for sentence, replacement in zip(sentences, replacements, strict=True):
        if found := _as_typed(sentence).search(body, end):
            typed = found[0] if replacement == sentence else replacement
            text += summary[end : found.start()] + ((without_connective(typed) if is_after_gap else typed) or _DROPPED)
            end, is_after_gap = found.end(), not replacement
    lines: list[str] = []
    # From the end, since a heading goes only if all that stood under it has gone.
    is_bereft = False
    for line in reversed((text + summary[end:]).split("\n")):
        rest = re.sub(f"{_DROPPED} *", "", line).rstrip()
        if _DROPPED in line and only_lays_out(rest):
            following = next(filter(None, lines), None)
            is_bereft = following is None or _is_heading(following)
        elif is_bereft and _is_heading(rest):
            is_bereft = False
        else:
            is_bereft = is_bereft and not rest
            lines.insert(0, rest)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def only_lays_out(line: str) -> bool:
    """Whether a line of Markdown is a heading, or no more than an item's marker and a lead-in."""
    return _is_heading(line) or not has_words(re.sub(r"^\W*\d{1,3}[.)]", "", line))


def _is_heading(line: str) -> bool:
    return bool(_HEADING.fullmatch(line.strip()))


def _as_typed(sentence: str) -> re.Pattern[str]:
    """Finds a sentence whatever bold type, links, entities and line breaks it was typed with."""
    words = r"(?:\]\([^()\s]*\)|&#?\w+;|[\W_])*?".join(map(re.escape, re.findall(r"[^\W_]+", sentence)))
    return re.compile(rf"[^\w\s]*(?<![^\W_]){words}(?![^\W_])(?:\]\([^()\s]*\)|[^\w\s]|_)*" if words else "(?!)")


def _statements_of(file: DocumentFile) -> Statements:
    blocks, bare_lines = _blocks_and_bare_lines(file)
    spellings = spellings_in("\n".join(block.text for block in blocks))
    kept, left_out = [], []
    for block, is_stated in zip(blocks, _are_stated(blocks, bare_lines), strict=True):
        # A speaker's label is part of what a line says, and an item's marker is not.
        text = one_line(unwrapped(block.text if block.role is Role.TURN else block.words, spellings))
        if not is_stated:
            left_out.append(text)
        elif (lead_in := _LEAD_IN.match(text)) and not _is_clause(lead_in[1]) and _is_clause(text[lead_in.end() :]):
            left_out.append(lead_in[1])
            kept.append(text[lead_in.end() :])
        else:
            kept.append(text)
    return Statements(readable(file.path.name), "\n".join(kept), tuple(left_out))


def _file_at(path: Path) -> DocumentFile:
    if not holds_records(path):
        return DocumentFile(path, read_bytes(path), screenplay=False)
    first, *others = read_summaries(path)
    if others:
        raise InputError(f"{path} holds {len(others) + 1} summaries; for several, run `bartgraphsumm report --check`")
    return DocumentFile(path, first.encode(errors="replace"), screenplay=False)


def _blocks_and_bare_lines(file: DocumentFile) -> tuple[list[Block], set[str]]:
    """The blocks that have words, and a text file's lines as they were typed, but for bold type."""
    reader = document_reader_for(file)
    is_text = reader in (plain_text.READER, markdown.READER)
    if reader is markdown.READER or (is_text and _reads_as_markdown(file.text)):
        text = file.text
        for pattern, replacement in _REWRITINGS.items():
            text = re.sub(pattern, replacement, text)
        content = markdown.read(DocumentFile(file.path, text.encode(), screenplay=False))
    else:
        content = content_of(file)
    blocks = [block for document in content.documents for block in document.blocks if has_words(block.words)]
    return blocks, {one_line(line).strip("*") for line in file.text.splitlines()} if is_text else set()


def _reads_as_markdown(text: str) -> bool:
    """A chatbot writes it under any name. It also joins wrapped lines where too few of them show their width."""
    return bool(_MARKUP.search(text) or (ends_sentence(text) and _LONG_OPEN_LINE.search(text)))


def _are_stated(blocks: Sequence[Block], bare_lines: set[str]) -> Iterator[bool]:
    is_in_references = False
    for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        words = block.words
        is_reference = is_in_references and bool(CITATION_MARK.match(words) or _ADDRESS.search(words))
        is_in_references = is_reference or bool(_REFERENCES.fullmatch(words))
        opens_list = after is not None and after.depth > block.depth and not ends_sentence(words)
        if is_in_references:
            yield False
        elif block.role in NOT_IN_BODY:
            # A summary may well speak of cookies or subscriptions.
            yield block.reason == "boilerplate"
        elif block.role is Role.HEADING and block.text not in bare_lines:
            yield False
        elif block.role is Role.HEADING or opens_list or words.endswith(":"):
            # Only its look says that it heads something, so a statement in it counts.
            yield not _ANNOUNCEMENT.match(words) and (_is_clause(words) or ": " in words)
        elif block.role is Role.TABLE and after and (before is None or before.role is not Role.TABLE):
            # The heads of the columns.
            yield after.role is not Role.TABLE or any(map(str.isdigit, words))
        else:
            yield True


def _is_clause(text: str) -> bool:
    return not text.istitle() and any(word.dep in (*SUBJECTS, "expl") for word in Document(text).parse.words)
