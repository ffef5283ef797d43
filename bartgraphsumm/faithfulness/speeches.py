"""A script names a speaker once, before a speech. Read alone, a sentence of it needs its speaker and its listener."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from bartgraphsumm.text.places import Place

_NAME = r"[A-Z0-9#][^\s:,!?]*"
_LINE = re.compile(rf"^(?:(?P<speaker>{_NAME}(?: {_NAME}){{0,3}}): )?.*", re.MULTILINE)
# In lines, which are speeches and paragraphs of action.
_NEAREST_FIRST = (-1, 1, -2, 2)


def attributed(script: str, places: Sequence[Place], sentences: Sequence[str]) -> list[str]:
    """The sentences at these places of a `ScriptText`, with those of speeches as in `Ann tells Tom, "Go."`"""
    lines = list(_LINE.finditer(script))
    speakers = [line["speaker"] for line in lines]
    results = []
    for place, sentence in zip(places, sentences, strict=True):
        at = bisect_right(lines, place.start, key=lambda line: line.start()) - 1
        if speaker := speakers[at]:
            near = (speakers[at + step] for step in _NEAREST_FIRST if 0 <= at + step < len(speakers))
            listener = next((other for other in near if other and other != speaker), None)
            says = f"tells {listener}" if listener else "says"
            words = sentence.removeprefix(f"{speaker}: ")
            sentence = f'{speaker} {says}, "{words}"'
        results.append(sentence)
    return results
