"""An output that the shell opened is written where it stands."""

import os
import subprocess
from pathlib import Path

import pytest
from support import BIN

LEAD = "--method", "lead"


@pytest.fixture(autouse=True)
def desk(ferry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text("The dam gave way.")
    Path("a.hypo").write_text("The dam gave way.")
    Path("all.txt").write_text("old\n")
    Path("film.fountain").symlink_to(ferry)


@pytest.fixture
def appended():
    """A descriptor, as `3>> all.txt` gives."""
    with Path("all.txt").open("ab") as file:
        yield file.fileno()


def test_the_shell_and_the_command_write_one_after_the_other():
    summarize = f"'{BIN}/bartgraphsumm' summarize a.txt --method lead -o"
    script = f"{summarize} /dev/stdout >> all.txt; (echo one; {summarize} /dev/stderr 2>&1; echo two) > new.txt"
    subprocess.run(["sh", "-c", script], check=True)
    assert Path("all.txt").read_text() == "old\nThe dam gave way.\n"
    assert Path("new.txt").read_text() == "one\nThe dam gave way.\ntwo\n"


@pytest.mark.parametrize(
    "folder",
    ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd", pytest.param(f"/proc/{os.getpid()}/fd", id="/proc/PID/fd")],
)
def test_every_name_of_a_descriptor_appends(cli, appended, folder):
    if not Path(folder).exists():
        pytest.skip("this system has no such folder")
    assert cli("summarize", "a.txt", *LEAD, "-o", f"{folder}/{appended}").exit_code == 0
    assert Path("all.txt").read_text() == "old\nThe dam gave way.\n"


@pytest.mark.parametrize(
    ("command", "written"),
    [
        ("summarize a.txt --method lead --report out.html", b"</html>"),
        ("group a.txt -o out.jsonl", b"story-1"),
        ("graph a.txt --draw out.svg", b"</svg>"),
        ("evaluate a.hypo a.hypo --per-example out.csv", b"rouge1"),
        ("report a.txt a.hypo --evidence out.json", b'"systems"'),
        ("study create a.txt a.hypo --task consistency -o p.html --key out.json", b'"study"'),
        ("screenplay cast film.fountain --picture out.png", b"\x89PNG"),
    ],
)
def test_every_kind_of_output_appends_through_a_link(cli, appended, command, written):
    Path(command.split()[-1]).symlink_to(f"/dev/fd/{appended}")
    assert cli(*command.split()).exit_code == 0
    assert Path("all.txt").read_bytes().startswith(b"old\n")
    assert written in Path("all.txt").read_bytes()


def test_a_descriptor_is_neither_an_input_nor_a_second_output(cli, appended):
    stream = f"/dev/fd/{appended}"
    assert cli("summarize", "all.txt", *LEAD, "-o", stream).is_refusal("is an input")
    assert cli("summarize", "a.txt", *LEAD, "-o", stream, "--report", "all.txt").is_refusal("two outputs")
    assert cli("study", "create", "a.txt", "a.hypo", "-o", stream).is_refusal("--key")
    assert Path("all.txt").read_text() == "old\n"


def test_a_descriptor_that_takes_no_writing_is_refused(cli):
    with Path("all.txt").open() as file:
        for number in (file.fileno(), 999):
            assert cli("summarize", "a.txt", *LEAD, "-o", f"/dev/fd/{number}").is_refusal("not open for writing")
    assert Path("all.txt").read_text() == "old\n"
