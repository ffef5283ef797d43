"""What a summary cannot show by itself: that it mixes stories, leaves much unread, or is no answer."""

import logging
from collections.abc import Callable, Iterable, Iterator

from bartgraphsumm.selection.stories import is_mixed
from bartgraphsumm.summarize.strategies.plan import Plan
from bartgraphsumm_english.words import count_words

logger = logging.getLogger(__name__)

_MOST_IDS_LISTED = 10
# Much is at least so many words, and this share of the input.
_MUCH_WORDS = 300
_MUCH_SHARE = 1 / 3
# In a longer document than a news article, the end is no mere background.
_LONGEST_ARTICLE = 3000
# Any extract passes over something, which is worth a word only where it is a lot.
_MUCH_PASSED_OVER = 3000


def with_notices(plans: Iterable[Plan]) -> Iterator[Plan]:
    """The same plans. A kind of trouble is explained for its first cluster, and the others are counted at the end."""
    troubled: dict[str, list[str]] = {trouble: [] for trouble in _CHECKS}
    for plan in plans:
        for trouble, check in _CHECKS.items():
            if notice := check(plan):
                if not troubled[trouble]:
                    logger.warning("Cluster %s: %s", plan.cluster.id, notice)
                troubled[trouble].append(plan.cluster.id)
        yield plan
    for trouble, ids in troubled.items():
        if len(ids) > 1:
            more = ", …" if len(ids) > _MOST_IDS_LISTED else ""
            logger.warning("In %d clusters %s: %s%s", len(ids), trouble, ", ".join(ids[:_MOST_IDS_LISTED]), more)


def _mixed_stories(plan: Plan) -> str | None:
    # A question picks its own story.
    if plan.addresses_query is not None or not is_mixed([each.text for each in plan.documents.values()]):
        return None
    return "its documents seem to be unrelated; for a summary of each story, use `summarize --group` or `group`"


def _unread_text(plan: Plan) -> str | None:
    """One pass stops where its tokens end. Otherwise all of the text was searched, and the writer gets a choice."""
    lengths = [count_words(each.text) for each in plan.documents.values()]
    is_report = not plan.cluster.screenplay and (max(lengths, default=0) > _LONGEST_ARTICLE or plan.selector.is_long)
    if plan.addresses_query is not None or plan.strategy == "outline" or not (plan.strategy == "one-pass" or is_report):
        return None
    words, unread = sum(lengths), _words_past_what_is_read(plan)
    if unread >= max(_MUCH_WORDS, _MUCH_SHARE * words):
        problem = f"the summary draws only on the start of the text, and {unread:,} of its {words:,} words go unread"
        return problem + _advice_for(plan)
    read = sum(count_words(plan.documents[each.document].text[each.start : each.end]) for each in set(plan.read))
    if is_report and words - read >= max(_MUCH_PASSED_OVER, read):
        return (
            f"the writer reads {read:,} of its {words:,} words, chosen from start to end; "
            "for what they leave out, ask with --query"
        )
    return None


def _words_past_what_is_read(plan: Plan) -> int:
    ends = dict.fromkeys(plan.documents, 0)
    for place in (*plan.read, *plan.facts):
        ends[place.document] = max(ends[place.document], place.end)
    return sum(count_words(plan.documents[number].text[end:]) for number, end in ends.items())


def _advice_for(plan: Plan) -> str:
    if plan.brief:
        return "; raise --max-source-tokens, or let --strategy auto read all of it"
    if not plan.tasks:
        return "; --method salient chooses from all of it"
    if plan.strategy == "one-pass":
        return f"; --strategy {'plot' if plan.cluster.screenplay else 'parts'} chooses from all of it"
    return "; summarize a long document by itself to cover it" if len(plan.documents) > 1 else ""


def _assumed_limit(plan: Plan) -> str | None:
    if not (plan.brief and plan.writer and plan.writer.profile.is_limit_assumed):
        return None
    if not (plan.parts or plan.tasks) or (not plan.parts and plan.read == plan.brief.material.pieces):
        return None
    outcome = f"all of the text in {len(plan.parts)} parts" if plan.parts else "only some of the text"
    return (
        f"the server does not say how much it can read, so it gets {outcome}, "
        f"{plan.writer.profile.input_limit:,} tokens at a time; raise that with --max-source-tokens"
    )


def _unused_documents(plan: Plan) -> str | None:
    is_extract = plan.strategy == "parts" and not plan.parts and plan.addresses_query is None
    if not is_extract or len(plan.documents) <= len(plan.excerpts):
        return None
    used = len({each.place.document for each in plan.excerpts})
    return f"it has {len(plan.documents)} documents; the most salient sentences come from {used} of them"


def _no_answer(plan: Plan) -> str | None:
    if plan.addresses_query is not False:
        return None
    outcome = "" if plan.brief else ", so the summary has only what comes nearest"
    return f"the sources do not seem to address the query{outcome}"


def _unread_graph(plan: Plan) -> str | None:
    # There are facts only where the writer takes a graph.
    if not (plan.cluster.graph_fault and plan.facts):
        return None
    return f"{plan.cluster.graph_fault}, so the graph is built from the documents"


_CHECKS: dict[str, Callable[[Plan], str | None]] = {
    "the documents seem to be unrelated": _mixed_stories,
    "much of the text goes unread": _unread_text,
    "the server may be able to read more at once": _assumed_limit,
    "many documents go unread": _unused_documents,
    "the sources do not seem to address the query": _no_answer,
    'the "graph" field cannot be used': _unread_graph,
}
