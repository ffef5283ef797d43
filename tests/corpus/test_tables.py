"""Tables and JSON as spreadsheets and pandas save them, and as the commands write them."""

import csv
import errno
import gzip
import json
import resource

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import program

from bartgraphsumm.corpus.corpora import Corpus, read_summaries
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.files import read_document
from bartgraphsumm.runtime.formats import write_lines
from bartgraphsumm.runtime.outputs import OutputFolder

STORM, BRIDGE = "A storm hit the café.\nIt's over, “at last”.", "The old bridge fell down."


def documents(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [cluster.texts for cluster in Corpus([folder / name])]


def table(*rows):
    return "".join(",".join('"' + str(cell).replace('"', '""') + '"' for cell in row) + "\r\n" for row in rows)


@pytest.mark.parametrize(
    ("other", "value", "name"),
    [
        ("source", "The Associated Press", "content"),
        ("article", "17", "body"),
        ("document", "storm.txt", "text"),
        ("text", "Storm hits the old harbor", "full_text"),
        ("content", "news", "source"),
    ],
)
def test_documents_come_from_the_column_that_holds_prose(tmp_path, other, value, name):
    assert documents(tmp_path, "a.csv", table([other, name], [value, BRIDGE])) == [(BRIDGE,)]
    assert documents(tmp_path, "a.jsonl", json.dumps({other: value, name: BRIDGE})) == [(BRIDGE,)]


@pytest.mark.parametrize(("first", "value", "second"), [("text", STORM, "content"), ("source", "AP", "report")])
def test_an_ambiguous_choice_names_the_candidates(tmp_path, first, value, second):
    with pytest.raises(InputError, match=f"a.csv:2: .*'{first}' or '{second}'.*--document-column"):
        documents(tmp_path, "a.csv", table([first, second], [value, BRIDGE]))


@pytest.mark.parametrize(
    "written",
    [repr, json.dumps, lambda items: np.array(items, dtype=object), lambda items: [{"text": text} for text in items]],
)
def test_a_list_in_a_cell_gives_its_items(tmp_path, written):
    rows = ["documents"], [written([STORM, BRIDGE])], [written([])], ["['Tis] so."], ["[1]"]
    assert documents(tmp_path, "a.csv", table(*rows)) == [(STORM, BRIDGE), (), ("['Tis] so.",), ("[1]",)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_table_reads_the_same_in_any_encoding(tmp_path, encoding):
    content = table(["Articles"], ["id", "text"], [1, STORM]).encode(encoding)
    assert documents(tmp_path, "a.csv", content) == [(STORM,)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'text\r\nOne.\r\n""\r\nTwo.\r\n'),
        ("a.csv", "text\r\nOne.\r\n\r\nTwo.\r\n\r\n"),
        ("a.csv", "id;text\r\r\n1;One.\r\r\n;\r\r\n3;Two.\r\r\n;\r\r\n"),
        ("a.source", "One.\r\rTwo.\r"),
        ("a.json", '["One.", "", "Two."]'),
        ("a.jsonl", '{"text": "One."}\n{"text": NaN}\n{"text": "Two."}'),
        ("a.json", json.dumps([{"text": "One."}, {"text": None}, {"articles": [{"content": "Two."}]}], indent=1)),
        ("a.json", '{\n"text": "One."}\n{"text": ""} {"text": "Two."}'),
    ],
)
def test_an_empty_row_keeps_its_place(tmp_path, name, content):
    assert documents(tmp_path, name, content) == [("One.",), (), ("Two.",)]


@pytest.mark.parametrize(
    "table",
    [
        {"id": {"0": 7, "1": 8}, "text": {"0": STORM, "1": BRIDGE}},
        {"0": {"text": STORM}, "1": {"text": BRIDGE}},
        {"columns": ["id", "text"], "index": [0, 1], "data": [[7, STORM], [8, BRIDGE]]},
        {"schema": {"fields": [{"name": "text"}]}, "data": [{"text": STORM}, {"text": BRIDGE}]},
    ],
    ids=["columns", "index", "split", "table"],
)
def test_a_table_may_be_json_in_any_form_that_pandas_writes(tmp_path, table):
    assert documents(tmp_path, "a.json", json.dumps(table)) == [(STORM,), (BRIDGE,)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", '"id"\t"text"\n"1"\t7\t"In C:\\a it says \\"no\\"."\n"2"\t8\tNA\n'),
        ("a.csv", '"","id","text"\n"1",7,"In C:\\a it says ""no""."\n"2",8,NA\n'),
        ("a.csv", 'id,note,"Date\n(UTC)",text,note\n7,a,b,"In C:\\a it says ""no"".",c\n8,a,b,,c\n'),
        ("a.json", json.dumps({"id": [7, 8], "text": ['In C:\\a it says "no".', None]})),
        ("a.json", json.dumps([{"id": [7], "text": ['In C:\\a it says "no".']}, {"id": [8], "text": []}])),
        ("a.json", json.dumps({"v": 1, "rows": [{"id": 7, "text": 'In C:\\a it says "no".'}, {"id": 8, "text": ""}]})),
    ],
    ids=["write.table", "write.csv", "odd names", "lists for columns", "lists of one", "wrapped rows"],
)
def test_a_table_reads_the_same_from_any_program(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    rows = [(cluster.id, cluster.texts) for cluster in Corpus([tmp_path / name])]
    assert rows == [("7", ('In C:\\a it says "no".',)), ("8", ())]


def test_an_unquoted_comma_is_not_taken_for_a_column_of_row_numbers(tmp_path):
    with pytest.raises(InputError, match="3 cells, but the header 2"):
        documents(tmp_path, "a.csv", '"id","text"\n1,Hello, all.\n')


def test_no_installed_detector_has_a_say_in_an_encoding(tmp_path):
    assert documents(tmp_path, "a.txt", b"The caf\xe9 is \x81 open") == [("The café is \x81 open",)]


def test_each_row_of_a_table_may_have_its_own_encoding(tmp_path):
    content = "text\nThe café’s open.\n".encode() + "It’s £5.\n".encode("cp1252")
    assert documents(tmp_path, "a.csv", content) == [("The café’s open.",), ("It’s £5.",)]


def test_quotes_in_a_tsv_join_lines_only_where_those_are_no_rows(tmp_path):
    assert documents(tmp_path, "a.tsv", 'id\ttext\n1\t"We are\n2\tb\n3\t12"\n') == [('"We are',), ("b",), ('12"',)]
    assert documents(tmp_path, "a.tsv", 'id\ttext\n1\t"We ""are""\nb"\n') == [('We "are"\nb',)]


@pytest.mark.parametrize(
    ("name", "content", "clusters"),
    [
        ("the.source.of.nile.md", "One.\n\nTwo.", 1),
        ("open.source.txt", "One.\nTwo.", 1),
        ("news.source.txt", "One. ||||| Two.\nThree.", 2),
        ("test.source.txt", "One.\nTwo.", 2),
        ("news.src.cleaned", "One.\nTwo.", 2),
    ],
)
def test_source_in_the_middle_of_a_name_makes_no_document_a_corpus(tmp_path, name, content, clusters):
    assert len(documents(tmp_path, name, content)) == clusters


@settings(derandomize=True, max_examples=50, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")), st.sampled_from(["utf-8", "utf-32"]))
def test_valid_unicode_is_never_taken_for_something_else(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(f"→ {text}\n→ b\n→ c".encode(encoding))
    assert read_document(tmp_path / "a.txt") == f"→ {text}\n→ b\n→ c"


@pytest.mark.parametrize(
    ("name", "load"),
    [
        ("out.json", lambda text: [record["summary"] for record in json.loads(text)]),
        ("out.csv", lambda text: [row["summary"] for row in csv.DictReader(text.splitlines())]),
        ("out.tsv", lambda text: [row["summary"] for row in csv.DictReader(text.splitlines(), delimiter="\t")]),
        ("out.txt", str.splitlines),
    ],
)
@pytest.mark.parametrize("zipped", ["", ".gz"])
def test_an_output_is_what_its_name_says_and_evaluate_reads_it(cli, tmp_path, name, load, zipped):
    texts, source, output = ['"Hi," she said.', "", "It fell."], tmp_path / "a.source", tmp_path / (name + zipped)
    source.write_text("\n".join(texts))
    assert cli("summarize", source, "--method", "first", "-o", output).exit_code == 0
    assert load((gzip.decompress if zipped else bytes)(output.read_bytes()).decode()) == texts
    assert set(tmp_path.iterdir()) == {source, output}
    reference = source.rename(tmp_path / "a.target")
    assert "66.67" in cli("evaluate", output, reference).stdout


def test_a_spreadsheet_runs_no_summary_as_a_formula(tmp_path):
    texts = ["=1+1", "'@home", "'Tis so"]
    write_lines(tmp_path / "a.csv", (json.dumps({"summary": text}) for text in texts))
    assert (tmp_path / "a.csv").read_text().splitlines() == ["summary", "'=1+1", "''@home", "'Tis so"]
    assert read_summaries(tmp_path / "a.csv") == texts


def test_a_format_that_is_not_written_is_refused(cli, articles, tmp_path):
    assert cli("summarize", *articles, "-o", tmp_path / "out.xlsx").is_refusal("out.xlsx", ".csv")


def test_a_failed_write_names_the_users_file(articles, tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    arguments = "summarize", *articles, "--method", "first", "-o", "out.txt"
    result = program("python", "-Bm", "bartgraphsumm", *arguments, check=False, cwd=tmp_path, preexec_fn=limit_files)
    assert (result.returncode, result.stderr) == (1, "error: out.txt: File too large\n")


def test_an_error_in_a_scratch_folder_names_the_users_folder(tmp_path):
    with pytest.raises(OSError, match="No space") as caught, OutputFolder(tmp_path, "done", ()).filling() as scratch:
        raise OSError(errno.ENOSPC, "No space left on device", str(scratch / "train.bin"))
    assert caught.value.filename == str(tmp_path)
