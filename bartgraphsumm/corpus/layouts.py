"""Where a data folder keeps its splits, under our names or those that corpora are published with."""

import re
from pathlib import Path

from bartgraphsumm.corpus.corpora import SOURCE_SUFFIXES, TARGET_SUFFIXES
from bartgraphsumm.corpus.records import JSON_LINES_SUFFIXES
from bartgraphsumm.corpus.scriptbase import films_in, split_films
from bartgraphsumm.corpus.splits import SPLIT_NAMES, FilmSplit, Split
from bartgraphsumm.corpus.tables import TABLE_SUFFIXES, Columns
from bartgraphsumm.runtime.errors import InputError

# A downloaded repository keeps its files in a subfolder, such as data/ or scriptbase_alpha/.
_SUBFOLDER_DEPTH = 2
_RECORD_SUFFIXES = (*JSON_LINES_SUFFIXES, *TABLE_SUFFIXES)
# Multi-News's names end in these, as in train.src.cleaned or train.txt.src.tokenized.fixed.cleaned.final.truncated.txt.
_TAIL = r"(?:\.(?:cleaned|tokenized|fixed|final|truncated|txt))+"
# The hub's names, such as train-00000-of-00002.parquet, may have the corpus's name before and a digest after.
_HUB_PREFIX = r"(?:.+-)?"
_HUB_SHARD = r"(?:-[0-9]{5}-of-(?P<count>[0-9]{5})(?:-[0-9a-f]+)?)?"


def find_splits(folder: Path, columns: Columns | None = None) -> dict[str, Split]:
    """The splits that a folder has, by fairseq's name for them."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder; give the folder that holds train.source and train.target")
    level = [folder]
    for _ in range(_SUBFOLDER_DEPTH + 1):
        found = {place: splits for place in level if (splits := _splits_in(place, columns or Columns()))}
        if len(found) > 1:
            first, second, *_ = found
            raise InputError(f"{folder} has corpora in both {first} and {second}; give one of them")
        if found:
            return next(iter(found.values()))
        level = [entry for place in level for entry in _entries(place) if entry.is_dir()]
    raise InputError(f"{folder} has no train, val or test split, such as train.source or train.jsonl")


def _splits_in(folder: Path, columns: Columns) -> dict[str, Split]:
    splits = {}
    for split, spellings in SPLIT_NAMES.items():
        name = _any_of(spellings)
        if sources := _sources(folder, name):
            target, graph = _lines(folder, name, TARGET_SUFFIXES), _lines(folder, name, (".graph",))
            splits[split] = Split(sources, target, graph, columns)
    if not splits and (films := films_in(folder)):
        return {split: FilmSplit.of(chosen) for split, chosen in split_films(folder, films).items()}
    return splits


def _sources(folder: Path, name: str) -> tuple[Path, ...]:
    any_suffix = _any_of((*SOURCE_SUFFIXES, *_RECORD_SUFFIXES))
    plain = [*_matching(folder, rf"{name}(?:\.txt)?{any_suffix}"), *filter(Path.is_dir, _matching(folder, name))]
    source = _only(folder, sorted(plain)) or _lines(folder, name, SOURCE_SUFFIXES)
    if source is None:
        return _shards(folder, rf"{_HUB_PREFIX}{name}{_HUB_SHARD}{_any_of(_RECORD_SUFFIXES)}")
    # The hub's conversions are SPLIT/0000.parquet and so on.
    numbered = _matching(source, r"[0-9]+\.parquet") if source.is_dir() else []
    return tuple(numbered) or (source,)


def _lines(folder: Path, name: str, suffixes: tuple[str, ...]) -> Path | None:
    plain = rf"{name}(?:\.txt)?{_any_of(suffixes)}"
    return _one(folder, plain) or _one(folder, plain + _TAIL)


def _shards(folder: Path, pattern: str) -> tuple[Path, ...]:
    shards = _matching(folder, pattern)
    counts = [match["count"] for shard in shards if (match := re.fullmatch(pattern, _plain_name(shard)))]
    if len(set(counts)) > 1 or None in counts:
        _only(folder, shards)
    elif counts and int(counts[0]) != len(shards):
        raise InputError(f"{folder} has {len(shards)} files like {shards[0].name}, not {int(counts[0])}")
    return tuple(shards)


def _one(folder: Path, pattern: str) -> Path | None:
    return _only(folder, _matching(folder, pattern))


def _only(folder: Path, found: list[Path]) -> Path | None:
    if len(found) > 1:
        raise InputError(f"{folder} has both {found[0].name} and {found[1].name}; keep one of them")
    return found[0] if found else None


def _matching(folder: Path, pattern: str) -> list[Path]:
    return [entry for entry in _entries(folder) if re.fullmatch(pattern, _plain_name(entry))]


def _entries(folder: Path) -> list[Path]:
    return sorted(entry for entry in folder.iterdir() if not entry.name.startswith((".", "__MACOSX")))


def _plain_name(path: Path) -> str:
    return path.name.lower().removesuffix(".gz")


def _any_of(words: tuple[str, ...]) -> str:
    return f"(?:{'|'.join(map(re.escape, words))})"
