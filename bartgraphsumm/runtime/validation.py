"""One setting's value checked against its type by pydantic, with pydantic's errors put into one line of ours."""

from collections.abc import Mapping
from functools import cache
from typing import Any, get_origin

from pydantic import ConfigDict, TypeAdapter, ValidationError

from bartgraphsumm.runtime.errors import InputError

# By pydantic's name for an error, what was wanted.
_WANTED = {
    "bool_type": "true or false",
    "int_type": "a whole number",
    "float_type": "a number",
    "string_type": "text",
    "list_type": "a list, written [a, b]",
    "dict_type": "a mapping",
}


def validated(hint: Any, value: object, where: str) -> Any:
    """The value as a `hint`. A whole number may stand for a float, and a number for text; nothing else is converted."""
    if get_origin(hint) is dict:
        value = _with_text_keys(value)
    try:
        return _adapter(hint).validate_python(value, strict=True)
    except ValidationError as failure:
        for error in failure.errors():
            if not _is_number_for_text(error):
                raise InputError(_message(error, value, where)) from None
    # Only the lax mode turns numbers into text. It would also take true for 1.0, so the strict mode goes first.
    return _adapter(hint).validate_python(value)


@cache
def _adapter(hint: Any) -> TypeAdapter[Any]:
    return TypeAdapter(hint, config=ConfigDict(coerce_numbers_to_str=True))


def _with_text_keys(value: object) -> object:
    """A key is a name, though YAML reads `1:` as a number and `no:` as false."""
    if isinstance(value, dict):
        return {str(key): _with_text_keys(item) for key, item in value.items()}
    return value


def _is_number_for_text(error: Mapping[str, Any]) -> bool:
    """YAML reads 1 as a number, where the text "1" may be meant."""
    return error["type"] == "string_type" and type(error["input"]) in (int, float)


def _message(error: Mapping[str, Any], value: Any, where: str) -> str:
    for step in error["loc"]:
        # A step is a place in a list, a key of a mapping, or else the name of one of a union's types.
        if isinstance(value, list) and isinstance(step, int):
            where = f"each of {where}"
            value = value[step]
        elif isinstance(value, dict) and step in value:
            where = f"{step} in {where}"
            value = value[step]
    if error["type"] in _WANTED:
        return f"{where} must be {_WANTED[error['type']]}, not {error['input']!r}"
    return f"{where} cannot be {error['input']!r}: {error['msg']}"
