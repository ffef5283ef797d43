"""The ways in which a list writes its counts: as digits, letters, Roman numerals or words."""

from bartgraphsumm_english.lexicon import CARDINALS

_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN_TIMES_TEN = str.maketrans("ivxlc", "xlcdm")
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_WORDS = {value: word.title() for word, value in CARDINALS.items()}
_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def written(count: int, style: str) -> str:
    """A count in the style that .docx has this name for, such as "iv" for 4 and "lowerRoman"."""
    if style.endswith("Roman") and 0 < count < 4000:
        text = ""
        for digit in str(count):
            text = text.translate(_ROMAN_TIMES_TEN) + _ROMAN_UNITS[int(digit)]
    elif style.endswith("Letter") and 0 < count < 1000:
        # After z come aa and bb.
        rounds, place = divmod(count - 1, len(_LETTERS))
        text = _LETTERS[place] * (rounds + 1)
    elif style == "cardinalText" and 0 < count < 100:
        text = _WORDS.get(count) or f"{_WORDS[count - count % 10]}-{_WORDS[count % 10]}"
    elif style.startswith("ordinal"):
        text = f"{count}{'th' if count // 10 % 10 == 1 else _ORDINAL_ENDINGS.get(count % 10, 'th')}"
    else:
        text = {"none": "", "bullet": "", "decimalZero": f"{count:02}"}.get(style, str(count))
    return text.upper() if style.startswith("upper") else text
