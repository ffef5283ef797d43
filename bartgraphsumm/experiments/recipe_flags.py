"""A recipe as the flags of `annotate`, `graph` and `prepare`."""

from dataclasses import asdict
from typing import Any

from bartgraphsumm.inputs.recipe import Recipe

# Graph settings that take effect after annotation, so that changing them reuses it.
_BUILDING_SETTINGS = ("threshold", "order", "qualifiers")


def graph_options(recipe: Recipe) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options of `annotate`, and those of `graph`."""
    changed = _changed(asdict(recipe.graph), asdict(Recipe().graph))
    parsing = {key: value for key, value in changed.items() if key not in _BUILDING_SETTINGS}
    building = {key: value for key, value in changed.items() if key in _BUILDING_SETTINGS}
    return parsing | {"no_clean": not recipe.clean}, _as_flags(building)


def recipe_options(recipe: Recipe) -> dict[str, Any]:
    """The options of `prepare` that turn the default recipe into this one."""
    settings, defaults = recipe.to_json(), Recipe().to_json()
    graph = _changed(settings.pop("graph"), defaults["graph"])
    # The rows of a sweep may share graph settings with one that reads no graph.
    if not recipe.needs_graph:
        graph, settings["graph_kind"] = {}, defaults["graph_kind"]
    screenplay = _changed(settings.pop("screenplay"), defaults["screenplay"])
    return _as_flags(graph | screenplay | _changed(settings, defaults))


def _as_flags(settings: dict[str, Any]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for key, value in settings.items():
        if value is False:
            options[f"no_{key}"] = True
        else:
            options[key] = value
    return options


def _changed(settings: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value != defaults[key]}
