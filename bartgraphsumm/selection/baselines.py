"""Extractive summaries within a word budget, which need no model."""

from collections.abc import Callable, Sequence
from functools import partial

from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.selection import centrality
from bartgraphsumm.selection.excerpts import Excerpt, joined
from bartgraphsumm.selection.manners import Manner, is_unpunctuated
from bartgraphsumm.selection.openings import openings_of, within
from bartgraphsumm.selection.salience import Selector
from bartgraphsumm.selection.stretches import stretches_of
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.blocks import Role
from bartgraphsumm_english.boxes import BOX
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.sentences import ends_sentence
from bartgraphsumm_english.shares import fair_shares
from bartgraphsumm_english.words import count_words

DEFAULT_WORDS = 250
# The rankers compare all pairs of sentences. A long novel has 30,000; a news cluster a few hundred.
MAX_SENTENCES = 50_000
_MIN_SENTENCE_WORDS = 6


def extract(documents: Sequence[Document | str], method: str, words: int = DEFAULT_WORDS) -> str:
    """A summary on one line, of at most `words` words. Where no sentence fits, it is the documents' opening words."""
    given = [Document(each) if isinstance(each, str) else each for each in documents]
    return METHODS[method](given, words) or _lead(given, words)


def ranked(ranker: centrality.Ranker, excerpts: Sequence[Excerpt], words: int) -> list[Excerpt]:
    """The excerpts that a ranker likes best and that fit into so many words, in the order in which they came."""
    distinct = list({each.text: each for each in reversed(excerpts)}.values())[::-1]
    own = [each for each in distinct if count_words(each.text) >= _MIN_SENTENCE_WORDS or BOX.match(each.text)]
    if sum(count_words(each.text) for each in distinct) <= words:
        return [each for each in distinct if each in own or _is_short_sentence(each)]
    if all(count_words(each.text) > words for each in own):
        # A short whole sentence is better than half of a long one.
        own = [each for each in distinct if _is_short_sentence(each) and count_words(each.text) <= words]
    if len(own) > MAX_SENTENCES:
        raise InputError(f"A cluster of {len(own)} sentences is past the limit of {MAX_SENTENCES} for ranking")

    def fits(number: int) -> bool:
        return count_words(own[number].text) <= words

    chosen = []
    for number in ranker([each.text for each in own], fits) if own else ():
        chosen.append(number)
        words -= count_words(own[number].text)
    return [own[number] for number in sorted(chosen)]


def _is_short_sentence(excerpt: Excerpt) -> bool:
    return count_words(excerpt.said) > 1 and ends_sentence(excerpt.text)


def _lead(documents: Sequence[Document], words: int) -> str:
    """The opening words of each document, with the budget shared fairly."""
    openings = openings_of(documents, words)
    lengths = [min(sum(count_words(label + sentence) for label, sentence in own), words) for own in openings]
    parts = []
    unused = 0
    for lines, share in zip(openings, fair_shares(lengths, words), strict=True):
        parts.append(within(lines, share + unused))
        unused += share - count_words(parts[-1])
    return " ".join(filter(None, parts))


def _first(documents: Sequence[Document], words: int) -> str:
    """The opening words of the whole input: the screenplay paper's copy-first-M."""
    return within([line for lines in openings_of(documents, words) for line in lines], words)


def _salient(documents: Sequence[Document], words: int) -> str:
    """The sentences that the default model would be given."""
    return joined(Selector(dict(enumerate(documents))).most_salient(words), words)


def _ranked(ranker: centrality.Ranker, documents: Sequence[Document], words: int) -> str:
    prose: list[Excerpt] = []
    rows: list[Excerpt] = []
    for number, document in enumerate(documents):
        manner = Manner.UNPUNCTUATED if is_unpunctuated(document) else Manner.PLAIN
        for each in stretches_of(document):
            if not each.is_lead_in:
                excerpt = Excerpt(Place(number, each.start, each.end), each.framed, each.frame, manner)
                (rows if each.block.role is Role.TABLE else prose).append(excerpt)
    return joined(ranked(ranker, prose or rows, words), words)


RANKERS: dict[str, centrality.Ranker] = {
    "lexrank": centrality.lexrank,
    "textrank": centrality.textrank,
    "mmr": centrality.mmr,
}
OPENING_METHODS = ("lead", "first")
METHODS: dict[str, Callable[[Sequence[Document], int], str]] = {
    "lead": _lead,
    "first": _first,
    "salient": _salient,
    **{name: partial(_ranked, ranker) for name, ranker in RANKERS.items()},
}
