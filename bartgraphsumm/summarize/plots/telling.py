"""From what was written of each sequence to one plot."""

from collections.abc import Sequence

from bartgraphsumm.faithfulness.revising import Checked, Draft, Passage
from bartgraphsumm.screenplay.cast import Character
from bartgraphsumm.screenplay.story import retold_sentences
from bartgraphsumm.summarize.plots.introductions import introduced
from bartgraphsumm_english.words import count_words

_INTRODUCED = 12


class Telling:
    """`words` is the plot's limit."""

    def __init__(self, cast: Sequence[Character], words: int) -> None:
        self._cast = cast
        self._words = words

    def join(self, written: Sequence[str]) -> str:
        """The plot of all that was written, but for repeats."""
        draft, parts = Draft[None](), []
        for text in written:
            passages = draft.revise(Checked(Passage(each, None), is_sound=True) for each in retold_sentences(text))
            parts.append([passage.text for passage in passages])
        return self._plot(parts)

    def _plot(self, parts: Sequence[Sequence[str]]) -> str:
        kept = [list(part) for part in parts if part]
        while True:
            sentences = [sentence for part in kept for sentence in part]
            text = " ".join(introduced(sentences, self._cast[:_INTRODUCED]))
            if count_words(text) <= self._words or len(sentences) == 1:
                return text
            _shorten(kept)


def _shorten(parts: list[list[str]]) -> None:
    """Drop a sentence of the longest part. The opening and the ending go last."""

    def excess(part: list[str]) -> tuple[int, bool, bool, int]:
        return len(part), part is not parts[0], part is not parts[-1], len(part[0])

    longest = max(parts, key=excess)
    # The last part gives up its first sentence, so that the story still ends.
    longest.pop(0 if longest is parts[-1] else -1)
    parts[:] = filter(None, parts)
