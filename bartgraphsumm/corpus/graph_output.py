"""A corpus's graphs, written out, drawn and counted."""

import json
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from bartgraphsumm.corpus.annotating import Annotated
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.outputs import open_output
from bartgraphsumm.runtime.progress import track
from bartgraphsumm.runtime.settings import require_choice
from graph_construction import GraphSettings, graph_from_annotations
from graph_construction.drawing import draw
from graph_construction.exporting import to_graphml, to_json

_FORM_BY_SUFFIX = {".json": "json", ".jsonl": "json", ".graphml": "graphml"}
_WORDS_PER_ROW = 500


class Size(NamedTuple):
    words: int
    nodes: int
    edges: int
    components: int


def write_graphs(
    clusters: Iterable[Annotated],
    settings: GraphSettings,
    output: Path | None,
    form: str | None,
    picture: Path | None,
    is_quiet: bool,
) -> list[Size]:
    form = form.lower() if form else _FORM_BY_SUFFIX.get(output.suffix.lower() if output else "", "linear")
    require_choice("--format", form, ("linear", "json", "graphml"))
    if picture and picture.suffix.lower() != ".svg":
        raise InputError(f"{picture}: a graph is drawn as SVG; end the name with .svg")
    sizes: list[Size] = []
    with open_output(output) as stream:
        for name, documents in track(clusters, "Building graphs"):
            if sizes and (picture or form == "graphml"):
                raise InputError("A picture or a GraphML file holds one cluster; choose it with --cluster ID")
            graph = graph_from_annotations(documents, settings)
            if form == "json" and not is_quiet:
                print(json.dumps({"id": name, **to_json(graph)}), file=stream)
            elif not is_quiet:
                print(to_graphml(graph) if form == "graphml" else graph.linearize(), file=stream)
            words = min(sum(len(document.text.split()) for document in documents), settings.max_words)
            sizes.append(Size(words, len(graph.nodes), len(graph.facts()), len(graph.components())))
        if not sizes:
            raise InputError("No cluster has the id that --cluster names")
        if picture:
            with open_output(picture) as file:
                print(draw(graph), file=file)
    return sizes


def size_table(sizes: Sequence[Size]) -> str:
    """Means, for each band of input length and over all."""
    bands = groupby(sorted(sizes), lambda size: max(size.words - 1, 0) // _WORDS_PER_ROW)
    rows = {f"to {(band + 1) * _WORDS_PER_ROW}": list(group) for band, group in bands} | {"all": list(sizes)}
    lines = [f"{'words read':<12}" + "".join(f"{name:>12}" for name in ("clusters", *Size._fields))]
    for name, group in rows.items():
        means = "".join(f"{fmean(column):>12.1f}" for column in zip(*group, strict=True))
        lines.append(f"{name:<12}{len(group):>12}{means}")
    return "\n".join(lines)
