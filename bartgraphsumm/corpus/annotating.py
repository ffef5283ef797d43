"""A corpus's annotations as JSON Lines, and its graphs from those or from its documents."""

import json
import logging
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from bartgraphsumm.corpus.cleaning import documents_of
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.corpora import Corpus
from bartgraphsumm.corpus.records import is_json_lines, read_records
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.fingerprints import fingerprint
from bartgraphsumm.runtime.parallel import ordered_map
from bartgraphsumm.runtime.progress import track
from bartgraphsumm.runtime.resuming import shard_range, write_resumably
from graph_construction import AnnotatedDocument, GraphError, GraphSettings, annotate
from graph_construction.budget import leading_parts
from graph_construction.building import annotate_whole

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1
Annotated = tuple[str, list[AnnotatedDocument]]


def annotate_corpus(
    corpus: Corpus, output: Path | None, settings: GraphSettings, clean: bool, workers: int, shard: str | None
) -> int:
    """Write a line per cluster, and return how many documents failed. Each of those keeps its place."""
    share = shard_range(shard, corpus.count())
    failures = 0

    def lines_from(done: int) -> Iterator[str]:
        nonlocal failures
        clusters = islice(corpus, share.start + done, share.stop)
        records = ordered_map(partial(_record, settings=settings, clean=clean), clusters, workers)
        for record in track(records, "Annotating", len(share) - done):
            failures += _report_failures(record, f"cluster {record['id']}")
            yield json.dumps(record)

    write_resumably(
        output, lambda: fingerprint([asdict(settings), clean, shard, corpus.columns], corpus.paths), lines_from
    )
    return failures


def annotated_clusters(
    corpus: Corpus, settings: GraphSettings, clean: bool, workers: int, only: str | None = None
) -> Iterator[Annotated]:
    """Stored annotations are read; documents are annotated. `only` picks a cluster by its id."""
    records: Iterator[tuple[str, dict[str, Any]]]
    if all(map(holds_annotations, corpus.paths)):
        records = (row for path in corpus.paths for row in read_records(path))
    else:
        wanted = (cluster for cluster in corpus if only in (None, cluster.id))
        made = ordered_map(partial(_record, settings=settings, clean=clean), wanted, workers)
        records = ((f"cluster {record['id']}", record) for record in made)
    for number, (where, record) in enumerate(records, 1):
        if only not in (None, str(record.get("id", number))):
            continue
        if record.get("format", FORMAT_VERSION) != FORMAT_VERSION:
            raise InputError(f"{where} has annotation format {record['format']}; upgrade bartgraphsumm to open it")
        if not isinstance(record.get("documents"), list):
            raise InputError(f'{where}: a record needs "documents", a list')
        try:
            documents = [AnnotatedDocument.from_json(document) for document in record["documents"]]
        except GraphError as error:
            raise InputError(f"{where}: {error}") from None
        _report_failures(record, where)
        yield str(record.get("id", number)), documents


def holds_annotations(path: Path) -> bool:
    if not (path.is_file() and is_json_lines(path)):
        return False
    first = next((record["documents"] for _, record in read_records(path) if record.get("documents")), None)
    return isinstance(first, list) and isinstance(first[0], dict) and "triples" in first[0]


def _record(cluster: Cluster, settings: GraphSettings, clean: bool) -> dict[str, Any]:
    texts = documents_of(cluster, True) if clean else cluster.documents
    try:
        documents = [document.to_json() for document in annotate(texts, settings)]
    except GraphError:
        raise
    except Exception:  # A parser can fail in any way, and one document must not stop a corpus.
        parts = leading_parts(texts, settings)
        documents = [_alone(part, settings) | {"text": text} for part, text in zip(parts, texts, strict=True)]
    return {"id": cluster.id, "documents": documents, "format": FORMAT_VERSION}


def _alone(text: str, settings: GraphSettings) -> dict[str, Any]:
    try:
        return annotate_whole([text], settings)[0].to_json()
    except GraphError:
        raise
    except Exception as error:
        return AnnotatedDocument(text, (), ()).to_json() | {"error": f"{type(error).__name__}: {error}"}


def _report_failures(record: dict[str, Any], where: str) -> int:
    failed = [(number, each["error"]) for number, each in enumerate(record["documents"], 1) if "error" in each]
    for number, error in failed:
        logger.warning(
            "%s: document %d could not be annotated, and adds nothing to the graph (%s)", where, number, error
        )
    return len(failed)
