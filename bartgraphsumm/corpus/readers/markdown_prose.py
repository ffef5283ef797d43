"""What Markdown's rules would change in ordinary prose, and the marks that other dialects add to it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import Any

from bartgraphsumm_english.blocks import Block
from bartgraphsumm_english.labels import label_of, possible_label_of
from bartgraphsumm_english.labels.stamps import is_only_time
from bartgraphsumm_english.wrapping import dangles, is_closed, starts_anew

_CODE_SPAN = re.compile(r"((?<!`)`[^`]+`|``[^`]+``|\]\([^()\s]*\)|\bhttps?://\S+)")
# While the rest is rewritten, this stands for each span of code and each address.
_KEPT = "\ufdd0"
# This carries a line break through HTML, where it would become a space.
_WRAP = "\ufdd1"
_ATTRIBUTE = r'(?:[#.][A-Za-z][\w:-]*|[\w-]+="[^"{}]*")'
_ATTRIBUTES = rf"\{{:? ?{_ATTRIBUTE}(?:\s{_ATTRIBUTE})* ?\}}"
_REWRITINGS = {
    # CriticMarkup's changes, comments and highlights, and the comments of Obsidian and MDX.
    r"\{~~([^{}~]*)~>([^{}~]*)~~\}": r"<del>\1</del>\2",
    r"\{--([^{}]*)--\}": r"<del>\1</del>",
    r"\{(\+\+|==)([^{}]*)\1\}": r"\2",
    r"\{>>([^{}]*)<<\}|(?<!\S)%%([^%]*)%%|\{/\*([^{}]*)\*/\}": r"<!--\1\2\3-->",
    # By the rules, "~~45%~~60%" strikes nothing. GitHub also strikes between single tildes, but "~5" is about five.
    r"(?<![\\~])~~(?!\s)([^~]+)(?<!\s)~~|(?<![^\s(])~(?![\s/])([^~\n]+)(?<![\s(/–-])~(?![\w~])": r"<s>\1\2</s>",
    # Pandoc's powers and indices.
    r"(?<=\w)\^([+−-]?\d+)\^": r"<sup>\1</sup>",
    r"(?<=[A-Za-z])~(\d+)~": r"<sub>\1</sub>",
    # By the rules, "5*3 or 2*4" is "53 or 24".
    r"(?<=[^\W_]|[)%])\*(?=[^\W_]|[($£€])": "&ast;",
    r"(?<=\d)\*\*(?=\d)": "&ast;&ast;",
    # By the rules, "**Ann:**Yes" and "**not **due" keep their stars.
    r"(?<!\S)\*\*([^*\s][^*\n]*?)(?: |(?<=:))\*\* ?": r"**\1** ",
    # A box may be typed with no space after its bullet.
    r"(?m)^[-*](?=\[[ xX]\])": "",
    # Highlights.
    r"(?<!\S)==(\w[^=]*)(?<!\s)==(?!\w)": r"\1",
    # A task that is dropped, under way or put off is not done.
    r"^\[[-~/>?!]?\](?= )": "[ ]",
    r":(?:white_check_mark|heavy_check_mark|ballot_box_with_check):": "☑",
    r"(?<!\S):(?:x|white_large_square|black_square_button):": "☐",
    # A file that is shown within a note, and the address of a note's paragraph.
    r"!\[\[[^\[\]\n]+\]\]| \^[a-z0-9]{6}$": "",
    # A link between notes, as in [[Page]] and [[Page|the words shown]].
    r"\[\[(?:[^\[\]|\n]+\|)?([^\W\d][^\[\]|\n]*)\]\](?!\()": r"\1",
    # An alert loses its kind, and keeps its title.
    r"^\[![A-Za-z]+\][+-]?(.*)": r"\1  ",
    # A footnote that stands within its sentence.
    r"(?<=\S)\^\[([^\s\[\]]+ [^\[\]]+)\]": r"<!--\1-->",
    # The marks of footnotes, and Pandoc's attributes, as in [the words]{.underline}.
    rf"\[\^[\w -]+\]|(?:\[([^\[\]]*)\])?{_ATTRIBUTES}": r"\1",
}
_BOLD_LINE = re.compile(r"(\*\*|__)[^*_]+\1:?")
_BOLD_LABEL = re.compile(r"(\*\*|__)[^*_]+(?::\1|\1:)")
_OPEN_TAG = re.compile(r"<[A-Za-z][^<>]*$")
_SHORTEST_WRAPPED_LINE = 40
_NARROWEST_PAGE = 60
_MOST_WORDS_OF_NAME = 3
_EMPHASIS = str.maketrans("", "", "*_")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_ITEM = re.compile(r"(?:[-*+]|1[.)])[ \t]+\S")
_INDENT_OF_CODE = 4
_COMPARISON = re.compile(r">[\d=]")
_COMPARISON_IN_ITEM = re.compile(r"> ?[$£€]?[\d=]")


def keep_prose(parser: Any) -> None:
    """A plugin for markdown-it."""
    parser.core.ruler.before("inline", "prose", _rewrite)
    parser.block.ruler.before("lheading", "deep_items", _outdent_items)
    parser.block.ruler.at("blockquote", _quotation, {"alt": ["paragraph", "reference", "blockquote", "list"]})


def _rewrite(state: Any) -> None:
    _keep_spare_cells(state.tokens, state.src.split("\n"))
    for token in state.tokens:
        if token.type == "inline":
            token.content = _with_breaks(_rewritten(token.content))


def _keep_spare_cells(tokens: Sequence[Any], lines: Sequence[str]) -> None:
    """By the rules, a row loses the cells that the table has no heads for. Here they join its last one."""
    cells: list[Any] = []
    for token in tokens:
        if token.type == "tr_open":
            cells = []
        elif token.type == "inline":
            cells.append(token)
        elif token.type == "tr_close" and cells[0].map:
            typed = _CELL_BORDER.split(lines[cells[0].map[0]].strip(" \t>").removeprefix("|").removesuffix("|"))
            if len(typed) > len(cells) and typed[0].strip() == cells[0].content:
                cells[-1].content = "|".join(typed[len(cells) - 1 :]).strip()


def _rewritten(text: str) -> str:
    pieces = _CODE_SPAN.split(text.replace(_KEPT, ""))
    text = _KEPT.join(pieces[::2])
    for pattern, replacement in _REWRITINGS.items():
        text = re.sub(pattern, replacement, text)
    kept = iter(pieces[1::2])
    return re.sub(_KEPT, lambda _: next(kept), text)


def _with_breaks(paragraph: str) -> str:
    """Markdown runs a paragraph's lines together, even if each is another speaker's or has its own box."""
    lines = paragraph.split("\n")
    has_stop = is_closed(_plain(lines[-1]))
    for number, (line, following) in enumerate(pairwise(paragraph.split("\n"))):
        if _OPEN_TAG.search(line) and ">" in following:
            # A mark within a tag would spoil it, and show what it hides.
            continue
        if _ends_block(line, following) or (not has_stop and _is_jotted(line, following, lines[0])):
            lines[number] = line.removesuffix("\\") + "  "
        elif possible_label_of(_plain(following)) and not line.endswith(("\\", "  ")):
            lines[number] = f"{line} {_WRAP}"
    return "\n".join(lines)


def with_wraps_kept(block: Block) -> Block:
    """A line break stays before what may be a speaker's label. Only the whole document shows whether it is one."""
    return replace(block, text="\n".join(line.strip() for line in block.text.split(_WRAP)).strip())


def _ends_block(line: str, following: str) -> bool:
    plain, next_plain = _plain(line), _plain(following)
    label = label_of(plain)
    is_name = bool(_BOLD_LINE.fullmatch(line)) or (label is not None and label.length == len(plain))
    if is_name and not next_plain[:1].islower():
        return True
    if _BOLD_LABEL.match(following):
        return not _is_wrapped_in_sentence(plain, next_plain)
    if len(line) < _SHORTEST_WRAPPED_LINE and _has_short_label(plain) and _has_short_label(next_plain):
        return True
    return is_only_time(plain) or is_only_time(next_plain) or starts_anew(plain, next_plain)


def _is_jotted(line: str, following: str, first: str) -> bool:
    """Whether a line of a note without full stops stands by itself, and is not wrapped."""
    goes_on = _plain(following)[:1].islower() and not _plain(first)[:1].islower()
    return len(line) + len(following.partition(" ")[0]) < _NARROWEST_PAGE and not (goes_on or _breaks_off(line))


def _breaks_off(line: str) -> bool:
    return dangles(line) or line.endswith(",")


def _is_wrapped_in_sentence(line: str, following: str) -> bool:
    """Whether a bold label opens the next line only by chance. A form's fields are short, or each has its label."""
    if len(line) < _SHORTEST_WRAPPED_LINE or is_closed(line):
        return False
    if _breaks_off(line):
        return ":" not in line or following.partition(":")[2].lstrip()[:1].islower()
    is_field = len(following) < _SHORTEST_WRAPPED_LINE and not is_closed(following)
    return not is_field and not _has_short_label(line)


def _has_short_label(line: str) -> bool:
    label = possible_label_of(line)
    return label is not None and len(label.speaker.split()) <= _MOST_WORDS_OF_NAME


def _plain(line: str) -> str:
    return line.translate(_EMPHASIS).strip()


def _outdent_items(state: Any, start: int, end: int, _is_silent: bool) -> bool:
    """By the rules, items that are indented too far are more words of the paragraph above them."""
    # The paragraph's own end keeps this from reaching into a later block of code.
    enders = state.md.block.ruler.getRules("paragraph")
    lines = takewhile(
        lambda line: not state.isEmpty(line) and not any(ends(state, line, end, True) for ends in enders),
        range(start + 1, end),
    )
    item = next((line for line in lines if _ITEM.match(state.src, state.bMarks[line] + state.tShift[line])), None)
    if item is not None and (indent := state.sCount[item]) >= state.blkIndent + _INDENT_OF_CODE:
        for line in takewhile(lambda line: state.isEmpty(line) or state.sCount[line] >= indent, range(item, end)):
            spaces = min(indent - state.blkIndent, state.tShift[line])
            state.bMarks[line] += spaces
            state.tShift[line] -= spaces
            state.sCount[line] -= spaces
    return False


def _quotation(state: Any, start: int, end: int, is_silent: bool) -> bool:
    """The sign in ">65 years" is no quoting mark."""
    from markdown_it.rules_block import blockquote

    offset = state.bMarks[start] + state.tShift[start]
    comparison = _COMPARISON_IN_ITEM if state.parentType == "list" else _COMPARISON
    return not comparison.match(state.src, offset) and blockquote(state, start, end, is_silent)
