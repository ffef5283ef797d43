import csv
import json

import pytest


@pytest.fixture
def write(tmp_path):
    def write(name, *lines):
        (tmp_path / name).write_text(
            "".join((line if isinstance(line, str) else json.dumps(line)) + "\n" for line in lines)
        )
        return tmp_path / name

    return write


def rouge1(outcome):
    return json.loads(outcome.stdout)["rouge1"]["f1"]


def test_json_has_the_count_the_signature_and_each_rouge(cli, write):
    scores = json.loads(cli("evaluate", write("h", "a b c d"), write("r", "– a b"), "--json").stdout)
    assert scores["rouge1"] == {"precision": 50, "recall": 100, "f1": 66.667}
    assert {"count", "signature", "rouge2", "rougeL", "rougeLsum", "rougeSU4"} < scores.keys()


def test_different_counts_are_an_error_that_gives_both(cli, write):
    assert cli("evaluate", write("h", "a", "b", "c"), write("r", "a", "b")).is_refusal("has 3", "has 2")
    assert cli("evaluate", write("h", "a"), write("r", "a", "b")).is_refusal("has 1", "has 2")
    assert cli("evaluate", write("h"), write("r", "a")).is_refusal("empty")
    assert rouge1(cli("evaluate", write("h", "a", "", ""), write("r", "a"), "--json")) == 100
    assert rouge1(cli("evaluate", write("h", "a", ""), write("r", "a", "b"), "--json")) == 50


def test_a_fairseq_log_is_scored_in_the_order_of_the_data(cli, write):
    log = write(
        "log", "INFO | loading", "S-1\tx", "H-1\t-1\t7 8", "D-1\t-1\tsecond", "D-1\t-2\trunner up", "D-0\t-1\tfirst"
    )
    assert rouge1(cli("evaluate", log, write("r", "first", "second"), "--json")) == 100
    assert cli("evaluate", write("log", "D-1\t-1\tsecond"), write("r", "a")).is_refusal("example 0")


def test_records_are_matched_by_id(cli, write):
    hypotheses = write("h.jsonl", {"id": "b", "summary": "two"}, {"id": "a", "summary": "one"})
    corpus = write(
        "c.jsonl",
        {"id": "a", "documents": ["one"], "summary": "one"},
        {"id": "b", "documents": ["two"], "summary": "two"},
    )
    scores = json.loads(
        cli("evaluate", hypotheses, corpus, "--source", corpus, "--metrics", "ROUGE-1,coverage", "--json").stdout
    )
    assert (scores["rouge1"]["f1"], scores["coverage"]) == (100, 100)
    assert cli("evaluate", hypotheses, corpus, "--metrics", "density").is_refusal("--source")


def test_duc_is_summarized_and_scored_by_its_protocol(cli, duc, tmp_path):
    for name in ("out.txt", "out.jsonl"):
        cli("summarize", duc / "test", "--method", "lead", "--words", 100, "-o", tmp_path / name)
        scores = json.loads(
            cli("evaluate", tmp_path / name, duc / "test.target", "--preset", "duc2004", "--json").stdout
        )
        assert (scores["count"], scores["rouge1"]["recall"]) == (2, 100)
        assert "limit:100" in scores["signature"]


def test_systems_share_a_table_in_which_names_stay_text(cli, write, tmp_path):
    references = write("r", *["a b c"] * 30)
    arguments = (
        "evaluate",
        write("=cmd()", *["a"] * 30),
        references,
        "--system",
        rf"a_b&\x|c={references}",
        "--metrics",
        "rouge1",
    )
    rows = list(
        csv.DictReader(cli(*arguments, "--format", "csv", "--per-example", tmp_path / "each").stdout.splitlines())
    )
    assert [(row["system"], row["p_value"]) for row in rows] == [("'=cmd()", ""), (r"a_b&\x|c", "0.0010")]
    assert r"a\_b\&\textbackslash{}x\textbar{}c & 100.00* \\" in cli(*arguments, "--format", "latex").stdout
    assert r"| a\_b\&\\x\|c | 100.00\* |" in cli(*arguments, "--format", "markdown").stdout
    assert len((tmp_path / "each").read_text().splitlines()) == 60


def test_report_and_evaluate_agree_where_a_second_file_of_references_has_a_blank_line(cli, tmp_path):
    files = {"a.source": "It rained.\nIt snowed.\n", "h": "It rained.\nIt snowed.\n", "r1": "It rained.\nIt snowed.\n"}
    for name, text in (files | {"r2": "\nSnow fell.\n"}).items():
        (tmp_path / name).write_text(text)
    source, summaries, first, second = (tmp_path / name for name in (*files, "r2"))
    scores = json.loads(cli("evaluate", summaries, first, second, "--json").stdout)
    references = "--references", first, "--references", second
    cli("report", source, summaries, *references, "--no-graphs", "--evidence", tmp_path / "e.json")
    assert json.loads((tmp_path / "e.json").read_text())["scores"]["h"]["rouge1"] == scores["rouge1"]
