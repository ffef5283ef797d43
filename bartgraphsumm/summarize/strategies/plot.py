"""A plot from a model that reads only a page or two: it summarizes runs of scenes in order."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.inputs.encoding import InputEncoder
from bartgraphsumm.inputs.recipe import Recipe
from bartgraphsumm.runtime.settings import require_integer
from bartgraphsumm.screenplay.extraction import Passage, text_of
from bartgraphsumm.summarize.lengths import TOKENS_PER_WORD
from graph_construction.sentences import split_sentences

_SHORT_MODEL_TOKENS = 1024
# About a Wikipedia plot, and about what a news model writes when left alone.
_PLOT_WORDS, _PART_WORDS = 750, 65
# A run may overshoot its even share by a passage.
_FILL = 0.9


def reads_in_parts(recipe: Recipe, is_trained_here: bool) -> bool:
    return not is_trained_here and recipe.max_source_tokens <= _SHORT_MODEL_TOKENS


def runs_of_scenes(cluster: Cluster, encoder: InputEncoder, words: int | None) -> list[list[Passage]]:
    """Stretches of the extract, of equal length, that each fit the model."""
    room = int(encoder.recipe.max_source_tokens * _FILL)
    most = max(1, round((words or _PLOT_WORDS) / _PART_WORDS))
    passages = encoder.passages(cluster.screenplay or (), most * room)
    ends = list(accumulate(encoder.cost(passage.text) for passage in passages))
    count = -(-ends[-1] // room) if ends else 0
    runs = groupby(zip(passages, ends, strict=True), lambda pair: (pair[1] - 1) * count // ends[-1])
    return [[passage for passage, _ in run] for _, run in runs]


def plot_in_parts(
    cluster: Cluster,
    encoder: InputEncoder,
    decode: Callable[..., Iterator[str]],
    words: int | None,
    min_len: int | None,
    max_len: int | None,
) -> str:
    """The lengths are those of the whole plot."""
    if words is not None:
        require_integer("words", words, 1, 100 * _PLOT_WORDS)
    elif max_len or min_len:
        words = max(1, int((max_len or max(min_len or 0, _PLOT_WORDS * TOKENS_PER_WORD)) / TOKENS_PER_WORD))
    runs = runs_of_scenes(cluster, encoder, words)
    sources = (encoder.source(Cluster(cluster.id, (_as_prose(run),))) for run in runs)
    share = min(words // max(len(runs), 1), 4 * _PART_WORDS) if words else _PART_WORDS
    sentences = (sentence for part in decode(sources, max(share, 1)) for sentence in split_sentences(part))
    return " ".join(dict.fromkeys(sentences))


def _as_prose(run: Sequence[Passage]) -> str:
    # A news model copies headings into its summary as they are.
    return text_of([passage for passage in run if not passage.is_heading] or run)
