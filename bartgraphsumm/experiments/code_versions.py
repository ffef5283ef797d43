"""A version for the code of each kind of stage, so that a changed program does not reuse what the old one made."""

import ast
import hashlib
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]
_GRAPHS = "../graph_construction"
_CORPUS = ("corpus", "screenplay", "runtime/files.py", f"{_GRAPHS}/sentences.py")
_MODEL = ("model", "checkpoints", "inputs/vocabulary.py")
_WRITING = (*_MODEL, "decoding", "summarize", "selection", "text")
# Inside the package. A stage also depends on the keys of the stages that feed it.
SOURCES: dict[str, tuple[str, ...]] = {
    "corpus": _CORPUS,
    "annotate": (_GRAPHS,),
    "graph": (_GRAPHS,),
    "prepare": (_GRAPHS, "inputs", "model/tokens.py", "checkpoints/usage.py"),
    # No stage, but part of `prepare` for a recipe that reads an extract.
    "extracts": ("selection", "faithfulness", "text"),
    "convert": _MODEL,
    "export": _MODEL,
    "train": (*_MODEL, "plugin", "experiments/fairseq_commands.py"),
    "generate": (*_WRITING, "plugin"),
    "summarize": (*_WRITING, _GRAPHS, "inputs", "faithfulness"),
    "evaluate": ("evaluation", "faithfulness", "text", "model/text_encoders.py"),
}


def code_version(kind: str) -> str:
    hashes = (_hash_of(file) for source in SOURCES[kind] for file in files_of(source))
    return hashlib.sha256("".join(hashes).encode()).hexdigest()[:12]


@cache
def files_of(source: str) -> list[Path]:
    path = (_ROOT / "bartgraphsumm" / source).resolve()
    files = sorted(path.rglob("[!.]*")) if path.is_dir() else [path]
    return [file for file in files if file.suffix in (".py", ".json", ".txt")]


@cache
def _hash_of(file: Path) -> str:
    """A comment or a change of layout makes no new version."""
    text = file.read_text(encoding="utf-8")
    return hashlib.sha256((ast.unparse(ast.parse(text)) if file.suffix == ".py" else text).encode()).hexdigest()
