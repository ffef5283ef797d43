"""`read` prints what summaries are made from, and accounts for every other word."""

import io
import json
import sys

import pytest
from support import program

from bartgraphsumm import read

STORY = (
    "Pool to reopen\n\nThe pool &amp; gym reopen in June.\n\nRead more\n\n"
    "Read the notice today. Please enable JavaScript to watch this video. It is short.\n"
)
CLEANED = "Pool to reopen\nThe pool & gym reopen in June.\nRead the notice today. It is short.\n"


@pytest.fixture
def story(tmp_path):
    (tmp_path / "pool.txt").write_text(STORY)
    return tmp_path / "pool.txt"


def records(outcome):
    return [json.loads(line) for line in outcome.stdout.splitlines()]


def test_the_cleaned_text_is_printed_and_the_rest_is_counted(cli, story):
    outcome = cli("read", story)
    assert (outcome.stdout, outcome.stderr) == (CLEANED, "Words read: 17. Set aside: 9 (boilerplate 9).\n")


def test_without_cleaning_a_plain_text_is_read_whole(cli, story):
    assert cli("read", story, "--no-clean").stdout == STORY
    (record,) = records(cli("read", story, "--no-clean", "--json"))
    assert not any(block["reason"] or block["left_out"] for block in record["blocks"])


def test_what_cleaning_drops_has_its_place_and_reason(cli, story):
    (record,) = records(cli("read", story, "--json"))
    assert (record["name"], record["kind"], record["read"] + "\n") == ("pool.txt", "prose", CLEANED)
    blocks = record["blocks"]
    assert [(block["role"], block["reason"]) for block in blocks] == [
        ("heading", None),
        ("paragraph", None),
        ("notice", "boilerplate"),
        ("paragraph", None),
    ]
    (cut,) = (part for block in blocks for part in block["left_out"])
    assert (cut["text"], cut["reason"]) == ("Please enable JavaScript to watch this video.", "boilerplate")
    assert all(read(story).text[each["start"] : each["end"]] == each["text"] for each in (*blocks, cut))
    assert [word for block in blocks for word in block["text"].split()] == STORY.split()


def test_items_keep_their_numbers_ticks_and_section(cli, tmp_path):
    (tmp_path / "tasks.md").write_text("## Checks\n\n1. [x] The lifts work.\n2. [ ] The alarms work.\n")
    (record,) = records(cli("read", tmp_path / "tasks.md", "--json"))
    items = [(block["marker"], block["is_ticked"], block["where"]) for block in record["blocks"][1:]]
    assert items == [("1.", True, "Checks"), ("2.", False, "Checks")]


def test_several_documents_get_titles_and_a_duplicate_is_set_aside(cli, story, tmp_path):
    (tmp_path / "reprint.txt").write_text(CLEANED)
    outcome = cli("read", tmp_path)
    assert outcome.stdout == f"==> pool.txt <==\n{CLEANED}\n==> reprint.txt <==\n"
    assert "duplicate document 17" in outcome.stderr


def test_a_corpus_gives_each_clusters_documents(cli, tmp_path):
    (tmp_path / "test.source").write_text("The ferry sank. ||||| All were saved.\nRye bread won.\n")
    assert cli("read", tmp_path / "test.source").stdout.split("\n\n") == [
        "==> 1/1 <==\nThe ferry sank.",
        "==> 1/2 <==\nAll were saved.",
        "==> 2/1 <==\nRye bread won.\n",
    ]


def test_standard_input_is_read_into_the_format_that_the_output_names(cli, story, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(STORY.encode())))
    assert cli("read", "-", "-o", tmp_path / "read.json").exit_code == 0
    assert [record["read"] + "\n" for record in json.loads((tmp_path / "read.json").read_text())] == [CLEANED]
    assert cli("read", story, "-o", story).is_refusal("pool.txt")


@pytest.mark.parametrize("flags", [(), ("--no-clean",), ("--json",)])
def test_no_escape_code_reaches_the_terminal(cli, tmp_path, flags):
    (tmp_path / "a\x1b[2J.txt").write_text("The pool \x1b[31mopens\x1b]0;title\x07 in \x9b2J June.")
    (tmp_path / "b.txt").write_text("Entry is free.")
    outcome = cli("read", tmp_path, *flags)
    assert "The pool" in outcome.stdout
    assert (outcome.stdout + outcome.stderr).replace("\n", "").isprintable()


def test_no_escape_code_in_a_refused_files_name_reaches_the_terminal(cli, tmp_path):
    path = tmp_path / "a\x1b[2J.pdf"
    path.write_bytes(b"%PDF-1.4 and no more")
    outcome = cli("read", path)
    assert outcome.stderr.startswith(f"error: {tmp_path}/a\\x1b[2J.pdf")


def test_reading_loads_no_model_library(story):
    script = "import sys; sys.modules.update(torch=None, spacy=None); from bartgraphsumm.cli import main; main()"
    assert program("python", "-c", script, "read", story).stdout == CLEANED
