"""The strategies, and the one place that chooses among them.

A strategy plans what the writer reads and how to join what it wrote. A new one is a file here and a line in the table.
"""

from collections.abc import Callable
from dataclasses import replace

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import require_choice
from bartgraphsumm.summarize.answers import Answer
from bartgraphsumm.summarize.request import Request
from bartgraphsumm.summarize.strategies import as_it_is, extract, in_parts, long_document, one_pass, plot, question
from bartgraphsumm.summarize.strategies.plan import Plan
from bartgraphsumm.summarize.writers.base import AnyWriter, Profile

# Each returns None for a cluster that it has too little to work with.
STRATEGIES: dict[str, Callable[[Cluster, AnyWriter, Request], Plan | None]] = {
    "one-pass": one_pass.plan,
    "parts": in_parts.plan,
    "plot": plot.plan,
    "extract": extract.plan,
}
# Enough for one part of a summary, where a headline is not, and too few for the whole.
_PARAGRAPH_TOKENS = range(98, 199)


def require_strategy(name: str) -> None:
    require_choice("strategy", name, ("auto", *STRATEGIES))


def plan_for(cluster: Cluster, writer: AnyWriter, request: Request, device: str = "auto") -> Plan:
    """`device` is where sentences are ranked for a query."""
    if request.query:
        # An answer is no plot, so a screenplay needs no writer of its own.
        answer = Answer(cluster, request.query, writer.profile.clean, device)
        return question.plan(cluster, answer, writer, request, choose(cluster, writer.profile, request))
    writer = writer.suited_to(cluster)
    name = choose(cluster, writer.profile, request)
    plan = (
        as_it_is.plan(cluster, writer, request)
        or long_document.plan(cluster, writer, request, name)
        or STRATEGIES[name](cluster, writer, request)
    )
    return replace(plan or one_pass.plan(cluster, writer, request), writer=writer)


def choose(cluster: Cluster, profile: Profile, request: Request) -> str:
    """The name of the strategy: the user's, or else what suits the writer."""
    if request.strategy != "auto":
        return _as_asked(cluster, request)
    if profile.is_trained_here:
        return "extract" if profile.reads_extract else "one-pass"
    if cluster.screenplay:
        return "plot"
    # A length in tokens is that of one pass.
    if request.has_token_lengths or profile.has_chosen_limit:
        return "one-pass"
    writes_a_paragraph = profile.own_search is not None and profile.own_search.max_len in _PARAGRAPH_TOKENS
    return "parts" if writes_a_paragraph else "one-pass"


def _as_asked(cluster: Cluster, request: Request) -> str:
    if request.strategy == "plot" and not (cluster.screenplay or cluster.is_empty):
        raise InputError(f"Cluster {cluster.id} is not a screenplay, so it has no plot; if it is one, add --screenplay")
    if request.strategy == "parts" and cluster.screenplay:
        return "plot"
    if request.strategy == "parts" and request.has_token_lengths:
        raise InputError("--min-len and --max-len are for one pass; give a summary in parts its length with --words")
    return request.strategy
