"""Lets fairseq 0.12.2 import on Python 3.11 and later. A .pth file loads this when Python starts.

fairseq uses config objects as dataclass defaults, which Python refuses unless they are hashable. It fails before
it reads --user-dir, so the plugin comes too late. This makes the classes of two modules hashable, and no others.
"""

import builtins
import sys

# Importing typing would slow the start of every Python program.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MODULES = ("fairseq.dataclass.configs", "fairseq.models.transformer.transformer_config")


def _build_hashable_class(*arguments: "Any", **keywords: "Any") -> type:
    built = builtins.__build_class__(*arguments, **keywords)
    built.__hash__ = object.__hash__
    return built


class FairseqFinder:
    @staticmethod
    def find_spec(name: str, path: "Any" = None, target: "Any" = None) -> "Any":
        if name not in _MODULES:
            return None
        from importlib.machinery import PathFinder, SourceFileLoader

        class Loader(SourceFileLoader):
            def exec_module(self, module: "Any") -> None:
                module.__builtins__ = {**vars(builtins), "__build_class__": _build_hashable_class}
                super().exec_module(module)

        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = Loader(name, spec.loader.path)
        return spec


if sys.version_info >= (3, 11):
    sys.meta_path.insert(0, FairseqFinder)
