"""BART-Long and BART-Long-Graph: a summarizer, and a plugin for fairseq's `--user-dir`."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from bartgraphsumm.runtime.errors import InputError

if TYPE_CHECKING:
    from bartgraphsumm.faithfulness.citations import CitedSentence, CitedSource, cite
    from bartgraphsumm.summarize.summarizer import Summarizer
    from bartgraphsumm.summarize.summary import Candidate, Span, Summary

__all__ = [
    "Candidate",
    "CitedSentence",
    "CitedSource",
    "InputError",
    "Span",
    "Summarizer",
    "Summary",
    "__version__",
    "cite",
]
__version__ = "0.2.0"


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `--help` and `evaluate` start at once.
    if name == "Summarizer":
        return import_module("bartgraphsumm.summarize.summarizer").Summarizer
    if name in ("Candidate", "Span", "Summary"):
        return getattr(import_module("bartgraphsumm.summarize.summary"), name)
    if name in ("CitedSentence", "CitedSource", "cite"):
        return getattr(import_module("bartgraphsumm.faithfulness.citations"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


# `--user-dir` does no more than import this package.
if sys.modules.get("fairseq"):
    import_module("bartgraphsumm.plugin")
