"""Checks shared by the frozen dataclasses that hold users' settings."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass
from difflib import get_close_matches
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from bartgraphsumm.runtime.errors import InputError

Settings = TypeVar("Settings")
_TYPE_NAMES = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    list: "a list, written [a, b]",
    dict: "a mapping",
}


def build_settings(kind: type[Settings], values: object, where: str) -> Settings:
    """A dataclass from a mapping, where a misspelt key or a value of the wrong type is an error."""
    if not isinstance(values, Mapping):
        raise InputError(f"{where} must be a mapping of settings, not {values!r}")
    types = get_type_hints(kind)
    require_known(values, types, where)
    return kind(**{key: _typed(types[key], value, f"{key} in {where}") for key, value in values.items()})


def _typed(kind: Any, value: Any, where: str) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return value if type(value) in arguments[1:] else _typed(arguments[0], value, where)
    if is_dataclass(kind):
        return build_settings(kind, value, where)  # type: ignore[arg-type]
    if origin is list and isinstance(value, list):
        return [_typed(arguments[0], item, f"each of {where}") for item in value]
    if origin is dict and isinstance(value, dict):
        return {str(key): _typed(arguments[1], item, f"{key} in {where}") for key, item in value.items()}
    # YAML reads 1 as a whole number, where 1.0 or "1" may be meant.
    if (kind, type(value)) in ((float, int), (str, int), (str, float)):
        return kind(value)
    if kind is not Any and type(value) is not kind:
        raise InputError(f"{where} must be {_TYPE_NAMES[origin or kind]}, not {value!r}")
    return value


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
