"""What a summary cannot show by itself: that it mixes stories, leaves much unread, or is no answer."""

import logging
from collections.abc import Callable, Iterable, Iterator

from bartgraphsumm.selection.stories import is_mixed
from bartgraphsumm.summarize.strategies.plan import Plan

logger = logging.getLogger(__name__)

_MOST_IDS_LISTED = 10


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
    if not is_mixed(list(plan.texts.values())):
        return None
    return "its documents seem to be unrelated; for a summary of each story, use `summarize --group` or `group`"


_CHECKS: dict[str, Callable[[Plan], str | None]] = {
    "the documents seem to be unrelated": _mixed_stories,
}
