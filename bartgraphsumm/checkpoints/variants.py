"""Users' variants of the model: one of our architectures, and a function that changes its layers."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from bartgraphsumm.model.config import ARCHITECTURES, architecture_name
from bartgraphsumm.runtime.errors import InputError

if TYPE_CHECKING:
    from bartgraphsumm.model.bart import Bart

Change = Callable[["Bart"], None]


@dataclass(frozen=True)
class Variant:
    name: str
    like: str
    change: Change


VARIANTS: dict[str, Variant] = {}
# The plugin adds one, which makes each new variant a value of fairseq's --arch.
LISTENERS: list[Callable[[Variant], None]] = []


def register_variant(name: str, *, like: str) -> Callable[[Change], Change]:
    """Name an architecture of your own. It decorates a function that adds layers to a model, or replaces some.

    The function runs before any weights are loaded. A weight that keeps its name and shape then comes from the
    starting model, and the others stay as the function made them.

    Args:
        name: What `--arch` and `model.arch` call it.
        like: The architecture that it changes, such as `bart_base_long_graph`.

    Raises:
        InputError: `like` is unknown, or `name` is one of the built-in architectures.

    Example:
        >>> @register_variant("ungraphed", like="bart_tiny_long_graph")
        ... def skip_the_graph_layer(model):
        ...     del model.encoder.graph_layer[0]
    """
    if name in ARCHITECTURES:
        raise InputError(f"{name} is a built-in architecture; give the variant another name")

    def register(change: Change) -> Change:
        VARIANTS[name] = Variant(name, architecture_name(like), change)
        for listener in LISTENERS:
            listener(VARIANTS[name])
        return change

    return register


def variant_named(name: str, origin: str) -> Variant:
    """A checkpoint holds only the name, so that opening one runs no code that the user did not ask for."""
    if name not in VARIANTS:
        raise InputError(
            f"{origin} is a {name}, whose code is not loaded; import the package that registers it, "
            "as `bartgraphsumm --user-dir FOLDER COMMAND` and fairseq's --user-dir do"
        )
    return VARIANTS[name]


def require_package(folder: Path) -> None:
    if not (folder / "__init__.py").is_file():
        raise InputError(f"{folder} is no user-dir: that is a folder with an __init__.py")


def import_user_dir(folder: Path) -> None:
    """Import a folder as a package, as fairseq's --user-dir does."""
    require_package(folder)
    folder = folder.resolve()
    sys.path.insert(0, str(folder.parent))
    try:
        module = import_module(folder.name)
    finally:
        sys.path.remove(str(folder.parent))
    if Path(module.__file__ or "").parent != folder:
        raise InputError(f"{folder} has the name of another Python module; rename the folder")
