"""Whether a summary's quotations stand in the source word for word."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from bartgraphsumm.faithfulness.credits import cites_writing
from bartgraphsumm.faithfulness.marks import Hint, Mark
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.kinds import Kind

_LEFT_OUT = re.compile(r"\. ?\. ?\.|…|\[[^\]]{0,200}\]|\([^)]{0,200}\)")
_FILLER = re.compile(r"\b(?:u[hm]|erm?)\b|(?<=, )(?:you know|i mean|like),")
_ARTICLE = re.compile(r"(?i)^\s*(?:the|an?) ")
# Fewer words in lower case are as often a title, a term or a sneer as someone's speech.
_SHORTEST_SPEECH = 3


class SourceQuotations:
    def __init__(self, documents: Sequence[Document]) -> None:
        self._everything = "\n".join(_letters(document.text) for document in documents)
        speeches = list(map(_speech_of, documents))
        # A summary may drop what an editor put into a speech in brackets.
        self._speech = "\n".join(_letters(form) for speech in speeches for form in (speech, _LEFT_OUT.sub("", speech)))

    def doubts(self, sentence: str, quoted: Iterable[tuple[int, int]]) -> Iterator[Mark | Hint]:
        """`quoted` has the offsets of the sentence's quoted words."""
        for start, end in quoted:
            words = _ARTICLE.sub("", sentence[start:end])
            pieces = [_letters(piece) for piece in _LEFT_OUT.split(words)]
            if all(piece in self._speech for piece in pieces):
                continue
            is_speech = sum(word.islower() for word in words.split()) >= _SHORTEST_SPEECH
            if not all(piece in self._everything or piece in self._speech for piece in pieces):
                yield Mark("quotation", start, end, "No source has these quoted words.")
            elif is_speech and not cites_writing(sentence[:start] + sentence[end:]):
                yield Hint("unspoken")


def _speech_of(document: Document) -> str:
    """Its quotations, joined so that a speech that "she said" interrupts is found whole. A dialogue is all speech."""
    if document.kind in (Kind.CONVERSATION, Kind.SCREENPLAY) or not document.quotations:
        return document.text
    return " ".join(document.text[each.start : each.end] for each in document.quotations)


def _letters(text: str) -> str:
    """Without case, accents, punctuation, spaces, fillers and British spelling, in which faithful copies differ."""
    plain = _FILLER.sub("", text.casefold()).replace("z", "s").replace("our", "or")
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", plain)))
