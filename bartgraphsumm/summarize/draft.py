"""A summary under repair, whose passages know their places in the source, so that more can be put between them."""

import re
from collections.abc import Callable, Sequence

from bartgraphsumm.faithfulness.revising import Draft, Passage
from bartgraphsumm.selection.excerpts import Excerpt, as_sentence
from bartgraphsumm.selection.full_names import introduce
from bartgraphsumm.selection.salience import Selector
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.leaning import leans_back, without_connective
from bartgraphsumm_english.words import count_words

# About three sentences.
_NEAR_CHARACTERS = 450
# An addition that repeats a fact is turned down, and leaves room for another.
_ROUNDS = 2
_TYPESETTERS_QUOTE = re.compile("``|''")


class SummaryDraft(Draft[Place]):
    """A passage's origin is the source sentence that it mainly draws on."""

    def __init__(self, selector: Selector) -> None:
        super().__init__()
        self._selector = selector

    def text(self) -> str:
        """Its passages on one line, where each person has a full name at the first mention."""
        names, known = self._selector.names, set[str]()
        turns = {each.place for each in self._selector.sentences if each.frame.speaker}
        # Whatever followed a turn would seem to be its speaker's.
        passages = sorted(self.passages, key=lambda each: each.origin in turns)
        text = " ".join(introduce(each.text, names.get(each.origin.document, {}), known) for each in passages)
        return _TYPESETTERS_QUOTE.sub('"', text)

    def admits(self, passage: Passage[Place]) -> bool:
        """A "she said" or a bare quotation may follow only what stands shortly before it in the source."""
        if not (leans_back(passage.text) and self._needs_previous(passage.origin)):
            return True
        if not self.passages:
            return False
        last, origin = self.passages[-1].origin, passage.origin
        return last.document == origin.document and 0 <= origin.start - last.start <= _NEAR_CHARACTERS

    def complete(
        self, excerpts: Sequence[Excerpt], words: int, additions: Callable[[Sequence[Place], int], list[Excerpt]]
    ) -> None:
        """Add the extract's lead if it is untold, and then the plan's `additions`, up to `words`."""
        lead = excerpts[0]
        if not any(lead.place.overlaps(passage.origin) for passage in self.passages):
            self.add(Passage(lead.text, lead.place), at=0)
        documents = list(dict.fromkeys([*(each.place.document for each in excerpts), *self._selector.documents]))
        told = [passage.origin for passage in self.passages]
        for _ in range(_ROUNDS):
            room = words - sum(count_words(passage.text) for passage in self.passages)
            follows_on = True
            for excerpt in additions(told, room):
                if follows_on or not self._needs_previous(excerpt.place):
                    at = self._position_for(excerpt.place, documents)
                    follows_on = self.add(Passage(as_sentence(excerpt.text), excerpt.place), at)
                told.append(excerpt.place)

    def _needs_previous(self, place: Place) -> bool:
        return any(each.needs_previous and each.place.overlaps(place) for each in self._selector.sentences)

    def _position_for(self, origin: Place, documents: Sequence[int]) -> int:
        """After the passage that comes last before it in the sources, and after any that lean on that one."""

        def order(place: Place) -> tuple[int, int]:
            return documents.index(place.document), place.start

        earlier = [at for at, passage in enumerate(self.passages) if order(passage.origin) <= order(origin)]
        at = max(earlier, key=lambda at: (order(self.passages[at].origin), at), default=0) + 1
        while at < len(self.passages) and _goes_on_from_previous(self.passages[at].text):
            at += 1
        return at


def _goes_on_from_previous(text: str) -> bool:
    return leans_back(text) or without_connective(text) != text
