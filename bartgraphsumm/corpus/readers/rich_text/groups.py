"""RTF's syntax: groups in braces, which hold controls, text and further groups."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from bartgraphsumm.runtime.files import decode


class Control(NamedTuple):
    r"""A control word or symbol. "\fs24" has the name "fs" and the number 24, and "\b" has the number 1."""

    name: str
    number: int = 1


# Bytes are in the code page of the font. A string is what was typed into the file beyond ASCII.
Group: TypeAlias = list["Control | bytearray | str | Group"]

_TOKEN = re.compile(
    rb"""\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?[0-9]{1,10})?\ ? | \\'(?P<byte>[0-9a-fA-F]{2}) | \\(?P<escaped>[\\{}])
    | \\(?P<symbol>.) | (?P<brace>[{}]) | (?P<text>[^\\{}]+)""",
    re.VERBOSE | re.DOTALL,
)
# The controls that programs write in the place of a Unicode character.
_STAND_INS = ("~", "_", "-", "emdash", "endash", "bullet", "lquote", "rquote", "ldblquote", "rdblquote")


def parse(raw: bytes) -> tuple[Group, bool]:
    """The outermost group, and whether it is closed. What follows it, such as WordPad's null byte, is left out."""
    document: Group = []
    # Each open group, and how many characters in it stand in for a Unicode one, for programs that know none.
    open_groups, stand_ins = [document], [1]
    position, to_skip = raw.index(b"{") + 1, 0
    last_brace = raw.rfind(b"}")
    while token := _TOKEN.match(raw, position):
        position, group = token.end(), open_groups[-1]
        if token["brace"] == b"{":
            open_groups.append([])
            group.append(open_groups[-1])
            stand_ins.append(stand_ins[-1])
            to_skip = 0
        elif token["brace"]:
            # A brace too many, as in files that were pasted together, must not cut the text short.
            if len(open_groups) > 1:
                del open_groups[-1], stand_ins[-1]
            elif position > last_brace:
                return document, True
            to_skip = 0
        elif name := token["word"] or token["symbol"]:
            control = _control(name, token["number"])
            if control.name == "bin":
                position += max(control.number, 0)
            elif control.name == "uc":
                stand_ins[-1] = max(control.number, 0)
            elif not (to_skip and control.name in _STAND_INS):
                group.append(control)
            to_skip = stand_ins[-1] if control.name == "u" else 0
        else:
            typed = (token["text"] or token["escaped"] or b"").translate(None, b"\r\n\0")
            data = bytes([int(token["byte"], 16)]) if token["byte"] else typed
            data, to_skip = data[to_skip:], max(to_skip - len(data), 0)
            if typed and not data.isascii():
                group.append(decode(data))
            elif group and isinstance(group[-1], bytearray):
                group[-1] += data
            elif data:
                group.append(bytearray(data))
    return document, False


@lru_cache(maxsize=4096)
def _control(name: bytes, number: bytes | None) -> Control:
    """Most of a file is the same few controls over and over, so they are shared."""
    return Control(name.decode("latin-1"), int(number or 1))


def name_of(group: Group) -> str:
    """The first control word of a group, which says what the group is for."""
    return next((each.name for each in group[:2] if isinstance(each, Control) and each.name != "*"), "")


def groups_in(group: Group, name: str) -> Iterator[Group]:
    """The groups of a name within a group, however deep, but not within each other."""
    for each in group:
        if isinstance(each, list):
            yield from [each] if name_of(each) == name else groups_in(each, name)


def first_in(group: Group, name: str) -> Group:
    """The first of those groups, or an empty one."""
    return next(groups_in(group, name), [])


def controls_of(group: Group) -> dict[str, int]:
    """The number of each of a group's own controls."""
    return dict(each for each in group if isinstance(each, Control))


def flattened(group: Group) -> Iterator[Control | bytearray | str]:
    """All that is in a group and in the groups within it, except in those that a reader may pass over."""
    for each in group:
        if not isinstance(each, list):
            yield each
        elif not is_optional(each):
            yield from flattened(each)


def is_optional(group: Group) -> bool:
    return next((each for each in group[:2] if not _is_space(each)), None) == Control("*")


def _is_space(each: object) -> bool:
    return isinstance(each, bytearray) and each.isspace()


def text_of(group: Group) -> str:
    """A name or an instruction."""
    return "".join(map(_characters, flattened(group)))


def _characters(each: Control | bytearray | str) -> str:
    if isinstance(each, Control):
        return chr(each.number % 0x10000) if each.name == "u" else ""
    return each if isinstance(each, str) else each.decode("cp1252", "replace")
