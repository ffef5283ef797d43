"""Prints what programs can rely on, as JSON. surface.json is its output at the releases."""

import dataclasses
import inspect
import json
from argparse import ArgumentParser
from importlib import import_module
from typing import get_args, get_type_hints

import typer

PACKAGES = ("bartgraphsumm", "bartgraphsumm.cli", "bartgraphsumm.evaluation", "graph_construction")
# Its arguments are not public, so only `Summarizer.load` can make one.
MADE_BY_A_FACTORY = ("bartgraphsumm.Summarizer",)


def parameters_of(function):
    return [
        {
            "name": each.name,
            "kind": each.kind.name,
            "required": each.default is each.empty and "VAR" not in each.kind.name,
        }
        for each in inspect.signature(function).parameters.values()
    ]


def python_names():
    """Each name with its parameters, or None for what is not called."""
    names = {}
    for package in map(import_module, PACKAGES):
        for name in package.__all__:
            value, path = getattr(package, name), f"{package.__name__}.{name}"
            is_error = inspect.isclass(value) and issubclass(value, Exception)
            is_called = callable(value) and not is_error and path not in MADE_BY_A_FACTORY
            names[path] = parameters_of(value) if is_called else None
            if inspect.isclass(value):
                names |= {f"{path}.{member}": parameters for member, parameters in members_of(value).items()}
    return names


def members_of(kind):
    members = {}
    for name in sorted({*vars(kind), *inspect.get_annotations(kind)}):
        if not name.startswith("_"):
            member = getattr(kind, name, None)
            members[name] = parameters_of(member) if inspect.isfunction(member) or inspect.ismethod(member) else None
    return members


def commands(command, path="bartgraphsumm"):
    arguments, flags = [], {}
    for each in command.params:
        use = {"required": each.required, "repeats": each.multiple or each.nargs == -1}
        if each.param_type_name == "argument":
            arguments.append(use)
        else:
            flags |= dict.fromkeys([*each.opts, *each.secondary_opts], use | {"takes_value": not each.is_flag})
    found = {path: {"arguments": arguments, "flags": flags}}
    for name, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{path} {name}")
    return found


def config_keys(kind, prefix=""):
    for name, hint in get_type_hints(kind).items():
        yield prefix + name
        for inner in filter(dataclasses.is_dataclass, (hint, *get_args(hint))):
            yield from config_keys(inner, f"{prefix}{name}.")


def fairseq_names():
    from fairseq import models, optim, tasks

    import_module("bartgraphsumm.plugin")
    registries = {"--arch": models.ARCH_MODEL_REGISTRY, "--task": tasks.TASK_REGISTRY}
    registries["--optimizer"] = optim.OPTIMIZER_REGISTRY
    names = set()
    for flag, registry in registries.items():
        for name, kind in registry.items():
            if kind.__module__.startswith("bartgraphsumm"):
                parser = ArgumentParser()
                kind.add_args(parser)
                names |= {f"{flag} {name}", *parser._option_string_actions}
    return sorted(names)


def surface():
    from bartgraphsumm.cli.app import app
    from bartgraphsumm.experiments.config import Experiment

    return {
        "python": python_names(),
        "commands": commands(typer.main.get_command(app)),
        "config": list(config_keys(Experiment)),
        "fairseq": fairseq_names(),
    }


if __name__ == "__main__":
    print(json.dumps(surface()))
