"""Where a data folder keeps its splits, under our names or those that corpora are published with."""

import re
from pathlib import Path

from bartgraphsumm.corpus.readers import CORPUS_READERS, lines
from bartgraphsumm.corpus.readers.lines import SOURCE_SUFFIXES, TARGET_SUFFIXES
from bartgraphsumm.corpus.saved_datasets import saved_shards
from bartgraphsumm.corpus.scriptbase import films_in, split_films
from bartgraphsumm.corpus.splits import SPLIT_NAMES, FilmSplit, Split
from bartgraphsumm.corpus.tables import Columns
from bartgraphsumm.runtime.errors import InputError

# A downloaded repository keeps its files in a subfolder, such as data/ or scriptbase_alpha/.
_SUBFOLDER_DEPTH = 2
_RECORD_SUFFIXES = tuple(
    suffix for reader in CORPUS_READERS if reader is not lines.READER for suffix in reader.suffixes
)
# Multi-News's names end in these, as in train.src.cleaned or train.txt.src.tokenized.fixed.cleaned.final.truncated.txt.
_TAIL = r"(?:\.(?:cleaned|tokenized|fixed|final|truncated|txt))+"
# The hub's names, such as train-00000-of-00002.parquet, may have the corpus's name before and a digest after.
_HUB_PREFIX = r"(?:.+-)?"
_HUB_SHARD = r"(?:-[0-9]{5}-of-(?P<count>[0-9]{5})(?:-[0-9a-f]+)?)?"


def find_splits(folder: Path, columns: Columns | None = None) -> dict[str, Split]:
    """The splits that a folder has, by fairseq's name for them."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder; give the folder that holds train.source and train.target")
    if not (splits := splits_under(folder, columns or Columns())):
        raise InputError(f"{folder} has no train, val or test split, such as train.source or train.jsonl")
    return splits


def splits_under(folder: Path, columns: Columns) -> dict[str, Split]:
    """Subfolders are searched a level at a time. There may be no splits."""
    level = [folder]
    for _ in range(_SUBFOLDER_DEPTH + 1):
        splits_by_place = {place: _splits_in(place, columns) for place in level}
        found = [place for place, splits in splits_by_place.items() if splits]
        if len(found) > 1:
            raise InputError(f"{folder} has corpora in both {found[0]} and {found[1]}; give one of them")
        if found:
            return splits_by_place[found[0]]
        level = [entry for place in level for entry in _entries(place) if entry.is_dir()]
    return {}


def _splits_in(folder: Path, columns: Columns) -> dict[str, Split]:
    splits = {}
    for split, spellings in SPLIT_NAMES.items():
        name_pattern = _any_of(spellings)
        sources = _sources(folder, name_pattern)
        if sources:
            target = _line_file(folder, name_pattern, TARGET_SUFFIXES)
            graph = _line_file(folder, name_pattern, (".graph",))
            splits[split] = Split(sources, target, graph, columns)
    if not splits and (films := films_in(folder)):
        for split, chosen in split_films(folder, films).items():
            splits[split] = FilmSplit(tuple(film.path for film in chosen))
    return splits


def _sources(folder: Path, name_pattern: str) -> tuple[Path, ...]:
    """What holds one split's documents: a file, a folder, several shards, or nothing."""
    any_suffix = _any_of((*SOURCE_SUFFIXES, *_RECORD_SUFFIXES))
    files = _matching(folder, rf"{name_pattern}(?:\.txt)?{any_suffix}")
    subfolders = [entry for entry in _matching(folder, name_pattern) if entry.is_dir()]
    source = _at_most_one(folder, sorted(files + subfolders)) or _line_file(folder, name_pattern, SOURCE_SUFFIXES)
    if source is None:
        return _shards(folder, rf"{_HUB_PREFIX}{name_pattern}{_HUB_SHARD}{_any_of(_RECORD_SUFFIXES)}")
    # The hub's conversions are SPLIT/0000.parquet and so on.
    if source.is_dir() and (shards := saved_shards(source) or _matching(source, r"[0-9]+\.parquet")):
        return tuple(shards)
    return (source,)


def _line_file(folder: Path, name_pattern: str, suffixes: tuple[str, ...]) -> Path | None:
    """A split's file with one of these suffixes. A plain name is preferred to one of Multi-News's long ones."""
    plain = rf"{name_pattern}(?:\.txt)?{_any_of(suffixes)}"
    candidates = _matching(folder, plain) or _matching(folder, plain + _TAIL)
    return _at_most_one(folder, candidates)


def _shards(folder: Path, pattern: str) -> tuple[Path, ...]:
    """The files that match, which must be a single one or all the shards of one set."""
    shards = _matching(folder, pattern)
    if not shards:
        return ()
    stated_counts = {_stated_count(shard, pattern) for shard in shards}
    if len(stated_counts) > 1 or None in stated_counts:
        _at_most_one(folder, shards)
    elif stated_counts != {len(shards)}:
        raise InputError(f"{folder} has {len(shards)} files like {shards[0].name}, not {stated_counts.pop()}")
    return tuple(shards)


def _stated_count(shard: Path, pattern: str) -> int | None:
    """The 2 in train-00000-of-00002.parquet."""
    match = re.fullmatch(pattern, _plain_name(shard))
    return int(match["count"]) if match and match["count"] else None


def _at_most_one(folder: Path, found: list[Path]) -> Path | None:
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
