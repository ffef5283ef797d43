"""Any name that the file system takes serves for an input or an output."""

import os
import shutil
from pathlib import Path

import pytest

LATIN_1 = os.fsdecode("café".encode("latin-1"))
LONGEST = "a" * 249


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(LATIN_1).mkdir()
    for name in (f"{LATIN_1}/{LATIN_1}.txt", f"{LATIN_1}.txt", f"{LATIN_1}.hypo", "b.hypo"):
        Path(name).write_text("The dam gave way.")


@pytest.mark.parametrize(
    "command",
    [
        "summarize NAME.txt --method lead -o x.csv",
        "summarize NAME --method lead --json -o x.tsv",
        "summarize NAME --method lead -o x.jsonl",
        "summarize NAME --method lead --report x.html",
        "group NAME.txt NAME/NAME.txt -o x.json",
        "annotate NAME -o x.csv",
        "graph NAME -o x.json",
        "evaluate NAME.hypo b.hypo --system b.hypo -o x.tex",
        "evaluate NAME.hypo b.hypo --system b.hypo --per-example x.csv",
        "report NAME NAME.hypo --evidence x.json",
        "study create NAME NAME.hypo --task consistency -o x.html --key x.json",
    ],
)
def test_a_latin_1_name_is_written_as_it_is_spelt(cli, command):
    assert cli(*command.replace("NAME", LATIN_1).split()).exit_code == 0
    assert "café" in Path(command.split()[-1]).read_text(encoding="utf-8").replace(r"\u00e9", "é")


def test_a_latin_1_path_can_be_printed(cli, sample):
    shutil.copy(sample / "test.source", LATIN_1)
    assert cli("splits", LATIN_1).stdout.startswith("test\t3\tcaf")


def test_an_output_may_have_the_longest_name_that_there_is(cli):
    outputs = "-o", f"{LONGEST}.jsonl", "--report", f"{LONGEST}b.html"
    assert cli("summarize", "b.hypo", "--method", "lead", *outputs).exit_code == 0
    assert Path(outputs[1]).read_text() == '{"id": "b", "summary": "The dam gave way."}\n'
    assert (Path(outputs[3]).exists(), list(Path().glob(".*"))) == (True, [])


@pytest.mark.parametrize("output", ["a" * 300, f"new/{'a' * 300}", f"{'a' * 300}/x"], ids=["file", "inner", "folder"])
def test_a_name_past_the_limit_is_refused_as_such(cli, output):
    assert cli("summarize", "b.hypo", "--method", "lead", "-o", output).is_refusal("300 bytes is too long")
    assert not Path("new").exists()


def test_an_output_that_links_to_itself_is_refused(cli):
    Path("out").symlink_to("out")
    assert cli("summarize", "b.hypo", "--method", "lead", "-o", "out").is_refusal("out", "circle")
