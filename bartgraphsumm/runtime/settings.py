"""Checks shared by the frozen dataclasses that hold users' settings."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass
from difflib import get_close_matches
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from bartgraphsumm.runtime.errors import InputError

Settings = TypeVar("Settings")


def build_settings(kind: type[Settings], values: object, where: str) -> Settings:
    """A dataclass from a mapping, where a misspelt key or a value of the wrong type is an error.

    A field that is itself a dataclass, or an optional one, is a section, and is built in the same way.
    """
    if not isinstance(values, Mapping):
        raise InputError(f"{where} must be a mapping of settings, not {values!r}")
    hints = get_type_hints(kind)
    require_known(values, hints, where)
    return kind(**{key: _field_value(hints[key], value, f"{key} in {where}") for key, value in values.items()})


def _field_value(hint: Any, value: object, where: str) -> Any:
    # Every command imports this module, and `--help` should not wait for pydantic.
    from bartgraphsumm.runtime.validation import validated

    choices = get_args(hint) if get_origin(hint) is UnionType else (hint,)
    if value is None and NoneType in choices:
        return None
    for choice in choices:
        if isinstance(choice, type) and is_dataclass(choice):
            return build_settings(choice, value, where)
    return validated(hint, value, where)


def require_known(keys: Iterable[Any], known: Iterable[str], where: str) -> None:
    """Raise InputError for the first unknown key, and name the known one that is most like it."""
    known = list(known)
    for key in keys:
        if key not in known:
            guess = get_close_matches(str(key), known, n=1)
            hint = f"did you mean {guess[0]}?" if guess else f"choose from {', '.join(known)}"
            raise InputError(f"{where} has no setting {key!r}; {hint}")


def require_integer(name: str, value: object, lowest: int, highest: float = math.inf) -> None:
    # A bool is an int to isinstance.
    if type(value) is not int or not lowest <= value <= highest:
        bounds = f"of {lowest} or more" if highest == math.inf else f"from {lowest} to {highest}"
        raise InputError(f"{name} must be a whole number {bounds}, not {value!r}")


def require_number(name: str, value: object, lowest: float, highest: float) -> None:
    if isinstance(value, bool) or not (isinstance(value, int | float) and lowest <= value <= highest):
        raise InputError(f"{name} must be a number from {lowest} to {highest}, not {value!r}")


def require_choice(name: str, value: object, choices: Iterable[Any]) -> None:
    choices = list(choices)
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(str, choices))}, not {value!r}")


def given(**values: Any) -> dict[str, Any]:
    """The options that the user set, which are those that are not None."""
    return {name: value for name, value in values.items() if value is not None}
