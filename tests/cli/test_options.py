"""No option is dropped in silence."""

import gzip
import json
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def desk(ferry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.txt", "a.source"):
        Path(name).write_text("The dam gave way.")
    Path("film.fountain").symlink_to(ferry)


def test_a_report_goes_to_each_file_that_is_named(cli):
    assert cli("report", "a.txt", "a.txt", "-o", "a.json", "--evidence", "b.json").exit_code == 0
    assert cli("report", "a.txt", "a.txt", "-o", "c.json.gz").exit_code == 0
    written = {
        Path("a.json").read_bytes(),
        Path("b.json").read_bytes(),
        gzip.decompress(Path("c.json.gz").read_bytes()),
    }
    assert [json.loads(each)["systems"] for each in written] == [["a.txt"]]


def test_two_formats_are_refused(cli):
    assert cli("evaluate", "a.txt", "a.txt", "--json", "--format", "csv").is_refusal("--json", "--format csv")


@pytest.mark.parametrize(
    ("command", "option"),
    [
        ("evaluate a.txt a.txt", "--rescale"),
        ("evaluate a.txt a.txt", "--closest 3"),
        ("evaluate a.txt a.txt", "--summary-column gist"),
        ("evaluate a.txt --source a.txt --metrics coverage", "--word-limit 3"),
        ("summarize a.txt --method lead", "--document-column body"),
        ("summarize a.source --method lead", "--screenplay"),
        ("report a.txt a.txt -o a.json", "--seed 0"),
        ("study create a.txt a.txt --task consistency -o p.html", "--references a.txt"),
        ("screenplay extract film.fountain", "--fit cut"),
        ("graph a.txt --stats", "--format json"),
    ],
)
def test_an_option_with_nothing_to_do_is_named(cli, command, option):
    assert "no effect" not in cli(*command.split()).stderr
    outcome = cli(*command.split(), *option.split())
    assert (outcome.exit_code, f"{option.split()[0]} has no effect" in outcome.stderr) == (0, True)
