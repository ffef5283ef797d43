"""BART-Long and BART-Long-Graph: a summarizer, and a plugin for fairseq's `--user-dir`."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from bartgraphsumm.runtime.errors import InputError

if TYPE_CHECKING:
    from bartgraphsumm.checkpoints.variants import register_variant
    from bartgraphsumm.corpus.given import read
    from bartgraphsumm.experiments.notebook import Run, run_config
    from bartgraphsumm.faithfulness.citations import CitedSentence, CitedSource, Conflict, cite
    from bartgraphsumm.summarize.piles import group
    from bartgraphsumm.summarize.summarizer import Summarizer, baseline_summary
    from bartgraphsumm.summarize.summary import Candidate, Part, Span, Summary
    from bartgraphsumm_english.blocks import Block, Role
    from bartgraphsumm_english.document import Document
    from bartgraphsumm_english.kinds import Kind

__all__ = [
    "Block",
    "Candidate",
    "CitedSentence",
    "CitedSource",
    "Conflict",
    "Document",
    "InputError",
    "Kind",
    "Part",
    "Role",
    "Run",
    "Span",
    "Summarizer",
    "Summary",
    "__version__",
    "baseline_summary",
    "cite",
    "group",
    "read",
    "register_variant",
    "run_config",
]
__version__ = "0.3.0"


# Each is imported on first use, so that `--help` and `evaluate` start at once.
_MODULES = {
    ".checkpoints.variants": ("register_variant",),
    ".corpus.given": ("read",),
    ".experiments.notebook": ("Run", "run_config"),
    ".faithfulness.citations": ("CitedSentence", "CitedSource", "Conflict", "cite"),
    ".summarize.piles": ("group",),
    ".summarize.summarizer": ("Summarizer", "baseline_summary"),
    ".summarize.summary": ("Candidate", "Part", "Span", "Summary"),
    "bartgraphsumm_english.blocks": ("Block", "Role"),
    "bartgraphsumm_english.document": ("Document",),
    "bartgraphsumm_english.kinds": ("Kind",),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(module, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


# `--user-dir` does no more than import this package.
if sys.modules.get("fairseq"):
    import_module("bartgraphsumm.plugin")
