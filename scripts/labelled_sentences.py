"""True and false sentences of summaries, each with the passages that the check reads it against."""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from bartgraphsumm.faithfulness.evidence import Sources, Trace
from bartgraphsumm.faithfulness.meaning import Meaning
from bartgraphsumm.faithfulness.premises import premise_of, wide_window
from bartgraphsumm.runtime.progress import track
from bartgraphsumm_english.words import one_line
from scripts.disagreement_stories import Story
from scripts.fit_checker import sources_of


@dataclass(frozen=True)
class LabelledSentence:
    """Only those from people's sets have `importance`: each set counts alike, and so do its two kinds of summary."""

    trace: Trace
    premise: str
    is_stated: bool
    importance: float = 0.0


def key_of(text: str) -> str:
    """It names a text that we may not republish."""
    return f"{zlib.crc32(text.encode()):08x}"


def is_set_aside(record: dict) -> bool:
    """A quarter of the sources serve only to measure."""
    return int(key_of(record["documents"][0]), 16) % 4 == 0


def records_in(paths: Iterable[Path]) -> list[dict]:
    return [json.loads(line) for path in paths for line in path.read_text(encoding="utf-8").splitlines()]


def faults_in(path: Path) -> dict[str, set[int]]:
    """For each summary's key, the offsets at which its wrong sentences start, once it is one line."""
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return {key: set(map(int, offsets)) for key, *offsets in rows}


def of_summaries(records: list[dict], faults: Mapping[str, set[int]], meaning: Meaning) -> Iterator[LabelledSentence]:
    sizes = Counter((record["set"], record["faithful"]) for record in records)
    by_source = defaultdict(list)
    for record in records:
        by_source[tuple(record["documents"])].append(record)
    for group in track(list(by_source.values()), "Tracing"):
        sources = sources_of(group[0], meaning)
        for record in group:
            traces = sources.trace(one_line(record["summary"]))
            for trace, is_wrong in zip(traces, are_wrong(record, traces, faults), strict=True):
                yield from _labelled(sources, trace, not is_wrong, 1 / sizes[record["set"], record["faithful"]])


def are_wrong(record: dict, traces: list[Trace], faults: Mapping[str, set[int]]) -> list[bool]:
    summary = record["summary"]
    if record["faithful"] or len(traces) == 1:
        return [not record["faithful"]] * len(traces)
    if "spans" in record:
        spans = [(len(one_line(summary[:first])) + 1, len(one_line(summary[:last]))) for first, last in record["spans"]]
    else:
        spans = [(first, first + 1) for first in faults[key_of(summary)]]
    starts = [one_line(summary).find(trace.text) for trace in traces]
    return [
        any(first < start + len(trace.text) and start < last for first, last in spans)
        for start, trace in zip(starts, traces, strict=True)
    ]


def of_stories(stories: list[Story], meaning: Meaning) -> Iterator[LabelledSentence]:
    """A fact that is replaced or disputed is stated all the same."""
    for story in track(stories, "Tracing"):
        sources = Sources(story.documents, meaning)
        for claim in story.claims:
            trace, *others = sources.trace(claim.text)
            if not others:
                yield from _labelled(sources, trace, "false" not in claim.labels)


def _labelled(sources: Sources, trace: Trace, is_stated: bool, importance: float = 0.0) -> Iterator[LabelledSentence]:
    if trace.match and not trace.is_verbatim:
        premise = premise_of(sources.index, wide_window(sources.index, trace.match))
        yield LabelledSentence(trace, premise, is_stated, importance)
