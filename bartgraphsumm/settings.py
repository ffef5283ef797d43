"""Checks shared by the frozen dataclasses that hold users' settings."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import fields
from difflib import get_close_matches
from typing import Any, TypeVar

from bartgraphsumm.errors import InputError

Settings = TypeVar("Settings")


def build_settings(kind: type[Settings], values: object, where: str) -> Settings:
    """A dataclass from a mapping, where a misspelt key is an error."""
    if not isinstance(values, Mapping):
        raise InputError(f"{where} must be a mapping of settings, not {values!r}")
    require_known(values, [field.name for field in fields(kind)], where)  # type: ignore[arg-type]
    return kind(**values)


def require_known(keys: Iterable[Any], known: Iterable[str], where: str) -> None:
    known = list(known)
    for key in keys:
        if key not in known:
            guess = get_close_matches(str(key), known, n=1)
            hint = f"did you mean {guess[0]}?" if guess else f"choose from {', '.join(known)}"
            raise InputError(f"{where} has no setting {key!r}; {hint}")


def require_integer(name: str, value: object, lowest: int, highest: float = math.inf) -> None:
    if type(value) is not int or not lowest <= value <= highest:
        bounds = f"of {lowest} or more" if highest == math.inf else f"from {lowest} to {highest}"
        raise InputError(f"{name} must be a whole number {bounds}, not {value!r}")


def require_number(name: str, value: object, lowest: float, highest: float) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not lowest <= value <= highest:
        raise InputError(f"{name} must be a number from {lowest} to {highest}, not {value!r}")


def require_choice(name: str, value: object, choices: Iterable[Any]) -> None:
    choices = list(choices)
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(str, choices))}, not {value!r}")


def given(**values: Any) -> dict[str, Any]:
    """The options that the user set."""
    return {name: value for name, value in values.items() if value is not None}
