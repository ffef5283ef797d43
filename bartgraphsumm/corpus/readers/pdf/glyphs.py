"""What a letter's code stands for, where a PDF does not say so or says it wrongly. TeX's files are the usual case."""

import re
import unicodedata
from collections.abc import Set
from string import ascii_letters

from bartgraphsumm.corpus.readers.symbol_fonts import in_unicode
from bartgraphsumm.corpus.records import valid_unicode

UNKNOWN = "\ufffd"
# The stroke that TeX lays over an l to make "ł".
STROKE = "\u0337"
_FIRST_PRIVATE = "\ue000"


def _from(first: int, characters: str) -> dict[str, str]:
    return {chr(first + step): character for step, character in enumerate(characters)}


# The places at which TeX's encodings differ from Latin-1: the old one, the new one, and those of its signs.
_OLD_LIGATURES = _from(0x0B, "ﬀﬁﬂﬃﬄ")
_NEW_LIGATURES = _from(0x1B, "ﬀﬁﬂﬃﬄ")
_OT1 = _OLD_LIGATURES | _from(0x10, "ıȷ`´ˇ˘¯˚¸ßæœøÆŒØ") | _from(0x7B, "–—˝˜¨") | {'"': "”", "\\": "“"}
_T1 = (
    _NEW_LIGATURES
    | _from(0x10, "“”„«»–—")
    | _from(0x19, "ıȷ")
    | _from(0x80, "ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£")
    | {"\xd7": "Œ", "\xf7": "œ", "\xff": "ß"}
)
_TEXT_SIGNS = {"\x84": "†", "\x85": "‡", "\x88": "•", "\x89": "℃", "\xbf": "€"}
_MATH_SIGNS = _from(0, "−·×∗÷⋄±∓") | _from(0x14, "≤≥") | _from(0x18, "∼≈") | _from(0x66, "{}⟨⟩|‖") | {"6": "\u0338"}
_LARGE_SIGNS = _from(0, "()[]") | _from(0x10, "()()[]") | _from(0x50, "∑∏∫") | _from(0x58, "∑∏∫")

# PDFium gives a hyphen at a line's end as U+0002 or U+FFFE.
_NAMED = {"\x02": "-", "\ufffe": "-", "‐": "-", "\0": ""} | _OLD_LIGATURES | _NEW_LIGATURES | {"\r": " "}
# Formulas have letters of their own in Unicode, which no word list or tokenizer knows.
_MATH_LETTERS = "ℎ" + "".join(map(chr, range(0x1D400, 0x1D800)))
_SPELT_OUT = str.maketrans({sign: unicodedata.normalize("NFKC", sign) for sign in "ﬀﬁﬂﬃﬄﬅﬆ" + _MATH_LETTERS})
# macOS writes TeX's ff as the sign of the return key.
_RETURN_FOR_FF = re.compile(r"(?<=[aeiouyAEIOU])↵|(?<=o[lr])↵|(?<=[^\W\d])↵(?=[a-z])")
# TeX draws the slash of "≠" first.
_NEGATED_SIGN = re.compile("(?:\u0338 ?|/(?=∈))(.)")
_UNKNOWN_BULLET = re.compile(rf"^\D?{UNKNOWN}(?= [A-Z]|$)")


def characters_of(code: str, font_name: str, unnamed: Set[str] | None) -> str:
    """`unnamed` is None if the file names this character. Otherwise it has all such codes of the font on this page."""
    if code == "`" and "Rupee" in font_name:
        # Indian reports still use fonts from before the sign had a code.
        return "₹"
    if unnamed is None and code in ascii_letters:
        # LibreOffice draws Symbol in a font of its own, and names each Greek letter by the key that was typed.
        return in_unicode(code, font_name.replace("OpenSymbol", "Symbol")) if "Symbol" in font_name else code
    if unnamed is None and code < _FIRST_PRIVATE:
        return _NAMED.get(code, code)
    if unnamed is None:
        return _NAMED.get(code) or in_unicode(code, font_name)
    character = _encoding(font_name, unnamed).get(code) or in_unicode(code, font_name)
    return character if character.isprintable() or character in "\t\n\r\xa0\xad" else UNKNOWN


def spelt(text: str) -> str:
    """A line with its ligatures spelt out, and with each accent in one character with its letter."""
    # PDFium gives an emoji as two halves.
    text = _RETURN_FOR_FF.sub("ff", valid_unicode(text)).translate(_SPELT_OUT)
    text = _NEGATED_SIGN.sub("\\1\u0338", text)
    return _UNKNOWN_BULLET.sub("•", unicodedata.normalize("NFC", text).strip())


def _encoding(font_name: str, unnamed: Set[str]) -> dict[str, str]:
    if "CMSY" in font_name:
        return _MATH_SIGNS
    if "CMEX" in font_name:
        return _LARGE_SIGNS
    if re.search("CM(?:R|BX|TI|SS|SL|CSC)", font_name):
        return _OT1 | {" ": STROKE}
    if unnamed.isdisjoint("etaoin"):
        return _OLD_LIGATURES | _NEW_LIGATURES if font_name else _TEXT_SIGNS
    return _T1 if unnamed.isdisjoint(_OLD_LIGATURES) else _OT1
