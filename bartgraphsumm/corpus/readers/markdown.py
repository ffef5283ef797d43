"""Markdown without its markup. Front matter, footnotes, comments and blocks of code are notices."""

import re
from collections.abc import Sequence
from html import escape
from itertools import pairwise
from textwrap import dedent
from typing import Any

from bartgraphsumm.corpus.readers.document_reader import Content, DocumentFile, DocumentReader
from bartgraphsumm.corpus.readers.markdown_prose import keep_prose, with_wraps_kept
from bartgraphsumm.corpus.readers.marked_blocks import is_code
from bartgraphsumm.corpus.readers.screenplays import screenplay_in
from bartgraphsumm.corpus.readers.web.blocks import fragment_blocks
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm_english.blocks import Block, Role
from bartgraphsumm_english.dates import date_in
from bartgraphsumm_english.mail.pasted import set_aside_in
from bartgraphsumm_english.words import one_line

# YAML or TOML. A page may also open with a rule, but then no key follows.
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n(?=[\w-]+ ?[:=]|#)((?:.*\n){1,200}?)(?:\1|\.\.\.) *\n")
_NO_SETTING = re.compile(r"^(?![\w\"' .-]+[:=]|[\s#\[\]-]|$)", re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[\^[\w -]+\]:(.*(?:\n[ \t]+\S.*|\n\n(?: {4}|\t)\S.*)*)", re.MULTILINE)
# What is rewritten before the text is parted into blocks.
_REWRITINGS = {
    # A call-out loses its fences and its kind, and keeps its title.
    r"""^(?::{3,}\ ?|!!!\ |\?\?\?\+?\ ) (?:\{[^{}\n]*\}|[\w.-]*) [\ "\[]* (.*?) ["\]]? $""": r"\1  ",
    # Notion's call-outs, site generators' tags, and MDX's imports.
    r"""^</?aside>$ | \{%[^{}\n]*%\} | \{\{<[^{}\n]*>\}\} | ^import\ .*\ from\ ["'][^"'\n]+["'];?$""": "",
    # A terminal's colours.
    r"\x1b\[[0-9;]*m": "",
    # "[Ann]: Yes." has the form of a link's definition, which is not shown.
    r"^(?=\[[^\[\]\n]+\]:\ *[\w'’,-]+[.!?]*\ *$)": r"\\",
    # A heading may be typed with no space after its signs.
    r"(?:\A|(?<=\n\n)) (\#{1,6}) (?=[A-Z][^#\n]*$)": r"\1 ",
}
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_PLAIN_LANGUAGES = ("", "text", "txt", "plaintext")
_FULL_STOP = re.compile(r"\w[.?!][\"”)]?$")
_DEEPEST_LEVEL = 100


def recognizes(file: DocumentFile) -> bool:
    return file.suffix in (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".rmd", ".qmd")


def read(file: DocumentFile) -> Content:
    if screenplay := screenplay_in(file.text, file):
        return screenplay
    front_matter = _FRONT_MATTER.match(file.text)
    head, settings = front_matter.group(0, 2) if front_matter and not _NO_SETTING.search(front_matter[2]) else ("", "")
    markdown = _blank(head) + file.text.removeprefix(head)
    # A mail is told from the source, which has its quoting marks.
    of_mail = set_aside_in(markdown)
    markdown = _without(of_mail, markdown)
    notes = [Block(Role.NOTICE, one_line(note), reason="footnote") for note in _FOOTNOTE.findall(markdown)]
    html = _as_html(_FOOTNOTE.sub(lambda note: _blank(note[0]), markdown), file)
    blocks = map(with_wraps_kept, fragment_blocks(html))
    front = [Block(Role.NOTICE, one_line(line), reason="front matter") for line in settings.split("\n")]
    return Content.of_blocks([*front, *blocks, *of_mail, *notes], date_in(file.text if of_mail else head))


def _blank(text: str) -> str:
    """Empty lines in the place of a text, so that later lines keep their numbers."""
    return "\n" * text.count("\n")


def _without(blocks: Sequence[Block], text: str) -> str:
    pieces, end = [], 0
    for block in blocks:
        pieces += [text[end : block.start], _blank(block.text)]
        end = block.end
    return "".join(pieces) + text[end:]


def _as_html(markdown: str, file: DocumentFile) -> str:
    from markdown_it import MarkdownIt

    # A list and its item are a level each to the library, which drops the rest of a text at its limit.
    limit = 2 * _DEEPEST_LEVEL + 1
    parser = MarkdownIt(options_update={"maxNesting": limit}).enable(["table", "strikethrough"]).use(keep_prose)
    for pattern, replacement in _REWRITINGS.items():
        markdown = re.sub(pattern, replacement, markdown, flags=re.MULTILINE | re.VERBOSE)
    tokens = parser.parse(_INDENT.sub(lambda indent: indent[0].expandtabs(4), markdown))
    for token in tokens:
        if token.type in ("list_item_open", "blockquote_open") and token.level + 1 >= limit:
            raise InputError(
                f"{file.path}:{(token.map or [0])[0] + 1}: lists and quotations are nested more than "
                f"{_DEEPEST_LEVEL} deep; indent less, or save the file as plain text"
            )
        # Markdown takes whatever is indented for code.
        if token.type == "code_block" and not is_code(token.content):
            token.type, token.content = "html_block", _as_html(dedent(token.content), file)
        elif token.type == "fence" and token.info.strip() in _PLAIN_LANGUAGES and _FULL_STOP.search(token.content):
            # Without its <code>, it is code only if it looks like that.
            token.type, token.content = "html_block", f"<pre>{escape(token.content)}</pre>"
    _keep_typed_numbers(tokens)
    return str(parser.renderer.render(tokens, parser.options, {}))


def _keep_typed_numbers(tokens: Sequence[Any]) -> None:
    """Items typed as 1, 2 and 5 are cited by those numbers. Only items typed as 1, 1 and 1 ask to be counted."""
    lists: list[list[Any]] = []
    for token in tokens:
        if token.type == "ordered_list_open":
            token.attrSet("data-closer", token.markup)
            lists.append([])
        elif token.type == "list_item_open" and token.info:
            lists[-1].append(token)
        elif token.type == "ordered_list_close":
            items = lists.pop()
            if all(item.info != following.info for item, following in pairwise(items)):
                for item in items:
                    item.attrSet("value", item.info)


READER = DocumentReader(recognizes, read)
