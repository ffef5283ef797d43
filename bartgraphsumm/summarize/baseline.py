"""An extractive baseline, from Python."""

from bartgraphsumm.corpus.given import Documents, as_cluster
from bartgraphsumm.runtime.settings import require_choice
from bartgraphsumm.selection.baselines import METHODS
from bartgraphsumm.summarize.summary import Summary
from bartgraphsumm.summarize.system import System


def baseline_summary(
    documents: Documents, method: str = "salient", *, words: int | None = None, clean: bool = True, cite: bool = False
) -> Summary:
    """Summarize in the documents' own sentences, as `summarize --method` does. It needs no model.

    Args:
        documents: One text, a list of texts about one story, or a mapping from names to such texts.
        method: `salient`, `lead`, `lexrank`, `textrank` or `mmr`.
        words: At most this many words.
        clean: Whether to remove crawl notices, boilerplate and duplicate documents.
        cite: Also check each sentence and find its sources, for the summary's `citations`.

    Raises:
        InputError: A document is no string, or a setting is wrong.
    """
    require_choice("method", method, METHODS)
    system = System.from_options(method, words=words, clean=clean)
    (written,) = system.write([as_cluster(documents)])
    return written.summary(system.checker() if cite else None, clean)
