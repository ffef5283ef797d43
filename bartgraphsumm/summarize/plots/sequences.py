"""A story cut into sequences: runs of scenes that have about equal shares of the plot."""

from itertools import pairwise

import numpy as np

from bartgraphsumm.screenplay.highlights import Highlights

# Of a feature film, the writer reads so many sequences of so many tokens: about a third of its prose.
USUAL_COUNT = 36
USUAL_TOKENS = 380
# The last sequence is shorter than the others, so that the ending is not crowded out by the climax.
_LAST_SHARE = 0.5
# A cut moves to the start of a scene that is within this share of a sequence.
_REACH = 0.3


def sequences_of(highlights: Highlights, count: int) -> list[range]:
    """At most `count` runs of the statements' numbers, which together have them all."""
    scenes = np.array([statement.scene.number for statement in highlights.story.statements])
    if not len(scenes):
        return []
    # How many sequences' worth of the plot lies before each statement.
    before = np.cumsum(highlights.chances) - highlights.chances
    before *= (count - 1 + _LAST_SHARE) / highlights.chances.sum()
    is_inside_scene = np.diff(scenes, prepend=-1) == 0
    cuts = {int(np.argmin(abs(before - cut) + _REACH * is_inside_scene)) for cut in range(1, count)}
    return [range(start, end) for start, end in pairwise(sorted({0, *cuts, len(scenes)}))]
