"""The reference summaries of NIST's DUC-2004, which are named like D30001.M.100.T.A."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import read_document
from bartgraphsumm.runtime.walking import walk

# The topic's number, "multi-document", 100 words, who selected the documents, and who wrote the summary.
_REFERENCE = re.compile(r"d[0-9]+\.m\.100\.[a-z]\.[a-z0-9]+(?:\.txt)?")
_TOPIC_NUMBER_LENGTH = len("d30001")


def is_reference(path: Path) -> bool:
    return bool(_REFERENCE.fullmatch(path.name.lower()))


def read_references(folder: Path) -> dict[str, tuple[str, ...]]:
    """Each topic's references, in order. A topic is named as its folder of documents is, such as `d30001t`."""
    paths = sorted(filter(is_reference, walk(folder)), key=lambda path: path.name.lower())
    _require_one_task(folder, paths)
    references = defaultdict(list)
    for path in paths:
        number, _, _, selector, *_ = path.name.lower().split(".")
        references[number + selector].append(read_document(path).strip())
    return {topic: tuple(texts) for topic, texts in references.items()}


def _require_one_task(folder: Path, paths: Sequence[Path]) -> None:
    """One task's references lie in one folder, or in a folder for each topic."""
    topics_in = defaultdict(set)
    for path in paths:
        topics_in[path.parent].add(path.name[:_TOPIC_NUMBER_LENGTH].lower())
    if len(topics_in) > 1 and any(len(topics) > 1 for topics in topics_in.values()):
        first, second, *_ = sorted(topics_in)
        raise InputError(f"{folder} has DUC references in both {first} and {second}; give one task's folder")
