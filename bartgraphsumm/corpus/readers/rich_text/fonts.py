"""An RTF file's fonts, which say what its bytes mean."""

import codecs
from dataclasses import dataclass

from bartgraphsumm.corpus.readers.rich_text.groups import Control, Group, controls_of, first_in, flattened, text_of
from bartgraphsumm.corpus.readers.symbol_fonts import in_unicode, is_symbol_font

_WINDOWS, _MAC = 1252, 10000
_DOCUMENT_PAGES = {"mac": _MAC, "pc": 437, "pca": 850}
# The code page of each \fcharset.
_FONT_PAGES = {0: _WINDOWS, 77: _MAC, 128: 932, 129: 949, 130: 1361, 134: 936, 136: 950, 161: 1253, 162: 1254}
_FONT_PAGES |= {163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850}


@dataclass(frozen=True)
class Font:
    name: str
    encoding: str

    def shown(self, text: bytearray | str) -> str:
        return in_unicode(text if isinstance(text, str) else text.decode(self.encoding, "replace"), self.name)


class Fonts:
    """A document's fonts by their numbers. Any other number, or None, gives its usual one."""

    def __init__(self, document: Group) -> None:
        controls = controls_of(document)
        page = controls.get("ansicpg") or next(
            (_DOCUMENT_PAGES[name] for name in _DOCUMENT_PAGES if name in controls), 0
        )
        # Word gives each font a group, and TextEdit does not.
        entries: list[Group] = [[]]
        for each in flattened(first_in(document, "fonttbl")):
            if isinstance(each, Control) and each.name == "f":
                entries.append([])
            entries[-1].append(each)
        self._fonts: dict[int | None, Font] = {controls_of(entry)["f"]: _font(entry, page) for entry in entries[1:]}
        self._usual = self._fonts.get(controls.get("deff"), _font([], page))

    def __getitem__(self, number: int | None) -> Font:
        return self._fonts.get(number, self._usual)


def _font(entry: Group, document_page: int) -> Font:
    name, controls = text_of(entry).partition(";")[0].strip(), controls_of(entry)
    if is_symbol_font(name):
        return Font(name, "latin-1")
    page = controls.get("cpg") or _FONT_PAGES.get(controls.get("fcharset", 1), document_page)
    try:
        return Font(name, codecs.lookup("mac-roman" if page == _MAC else f"cp{page}").name)
    except LookupError:
        return Font(name, f"cp{_WINDOWS}")
