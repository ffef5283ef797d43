"""A program written against a release keeps working: things may be added, but nothing goes or changes shape."""

import json
from pathlib import Path

import pytest
from support import program

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "surface.json").read_text())


@pytest.fixture(scope="module")
def current():
    return json.loads(program("python", HERE / "surface.py").stdout)


def by_position(parameters):
    return [each["name"] for each in parameters if each["kind"].startswith("POSITIONAL")]


def required(uses):
    return {name for name, use in uses.items() if use["required"]}


@pytest.mark.parametrize("name", RELEASED["python"])
def test_a_released_call_still_binds(current, name):
    old, new = RELEASED["python"][name], current["python"][name]
    if old is None:
        assert new is None
        return
    assert by_position(new)[: len(by_position(old))] == by_position(old)
    old, new = ({each["name"]: each for each in parameters} for parameters in (old, new))
    assert old.keys() <= new.keys()
    assert required(new) <= required(old)


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_a_released_command_line_still_parses(current, name):
    old, new = RELEASED["commands"][name], current["commands"][name]
    for now, before in zip(new["arguments"], old["arguments"], strict=True):
        assert now["repeats"] == before["repeats"]
        assert now["required"] <= before["required"]
    assert required(new["flags"]) <= required(old["flags"])
    for flag, use in old["flags"].items():
        assert new["flags"][flag]["takes_value"] == use["takes_value"]
        assert new["flags"][flag]["repeats"] >= use["repeats"]


@pytest.mark.parametrize("kind", ["config", "fairseq"])
def test_released_config_keys_and_fairseq_flags_are_still_there(current, kind):
    assert set(RELEASED[kind]) <= set(current[kind])
