"""A score's signature: its settings as `key:value` fields between bars, and last the version that made it."""

from collections.abc import Iterable

from bartgraphsumm import __version__

_VERSION_KEY = "version:"


def join_signatures(signatures: Iterable[str]) -> str:
    """One signature from those of several metrics, with our version at its end."""
    return "|".join([*signatures, _VERSION_KEY + __version__])


def without_version(signature: str) -> str:
    """The settings alone, which decide whether two scores can be compared."""
    return "|".join(field for field in signature.split("|") if not field.startswith(_VERSION_KEY))
