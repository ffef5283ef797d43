"""Libraries that only some commands need."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from bartgraphsumm.runtime.errors import InputError


def optional(module: str, extra: str) -> Any:
    require_extra(module, extra)
    return import_module(module)


def require_extra(module: str, extra: str) -> None:
    if find_spec(module.partition(".")[0]) is None:
        raise InputError(f'This needs {module}; install it with: pip install "bartgraphsumm[{extra}]"')
