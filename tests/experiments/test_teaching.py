import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from mock_chat import chatting, said

from bartgraphsumm.inputs.prepared import Prepared
from bartgraphsumm.inputs.vocabulary import Vocabulary

TOWNS = ("Oban", "Leith", "Perth", "Troon", "Wick", "Ayr", "Elgin", "Nairn")
RECIPE = "recipe: {max_source_tokens: 48, max_target_tokens: 32, graph_input: none}"


def documents_in(prompt):
    return re.findall(r"<document>\n(.*?)\n</document>", prompt, re.DOTALL)


def copying(prompt):
    return " ".join(documents_in(prompt)[0].split()[:5])


def records(name):
    return [json.loads(line) for line in Path("data", f"{name}.jsonl").read_text().splitlines()]


def findings(sources, summary):
    is_supported = any(summary in document.text for document in sources)
    return [SimpleNamespace(text=summary, verdict="supported" if is_supported else "unsupported", reason="Unsaid.")]


@pytest.fixture
def server():
    with chatting(copying) as server:
        yield server


@pytest.fixture
def teach(cli, server, vocabulary, tmp_path, monkeypatch):
    """With a checker that supports only what stands in the sources word for word."""
    checker = SimpleNamespace(sources=list, findings=findings)
    monkeypatch.setattr("bartgraphsumm.experiments.teaching.shared_checker", lambda *_: checker)
    monkeypatch.setattr(Vocabulary, "load", lambda *_: vocabulary)
    monkeypatch.chdir(tmp_path)
    rest = "The town was told to leave, and the roads were full of cars for the whole of the night. " * 3
    stories = [f"The {town} dam gave way. {rest}Nobody died. ||||| It rained in {town}." for town in TOWNS]
    Path("news.source").write_text("\n".join(stories))
    Path("student.yaml").write_text(f"model: {{arch: bart_tiny_long, start: null}}\n{RECIPE}")
    usual = "--endpoint", server.url, "-o", "data", "--config", "student.yaml"
    return lambda corpus="news.source", *more: cli("teach", corpus, *usual, *more)


def test_the_teacher_reads_what_the_student_is_then_trained_on(teach, cli, server):
    assert "data: 6 train, 1 valid, 1 test" in teach("news.source", "--batch-size", 1).stderr
    assert cli("run", "student.yaml", "--data", "data", "--dry-run").exit_code == 0
    assert cli("prepare", "data", "-o", "bin", "--max-source-tokens", 48, "--graph-input", "none").exit_code == 0
    prepared = Prepared.load(Path("bin"))
    text, target = (prepared.vocabulary.decode(prepared.fields("train")[field][0]) for field in ("text", "target"))
    assert (text, target) == (" ".join(documents_in(server.prompts[0])), "The Oban dam gave way.")
    assert "Nobody died" not in text


def test_a_cluster_without_a_sound_target_is_skipped_and_counted(teach, server):
    answers = {
        "Oban": said(None, refusal="Not floods."),
        "Leith": (400, {"error": {"code": "content_filter", "message": "Filtered."}}),
        # True, but past what the student reads.
        "Perth": "Nobody died.",
        "Troon": said("The Troon", "length"),
        "Wick": "SKIP",
        "the one word OK": "OK",
    }
    server.answer = lambda prompt: next((each for key, each in answers.items() if key in prompt), 0) or copying(prompt)
    assert "Targets: 3 kept, 3 refused, 1 unsupported, 1 too long." in teach().stderr
    assert [each["id"] for name in ("train", "val", "test") for each in records(name)] == ["6", "7", "8"]
    assert [each["reasons"] for each in records("lessons")[0:3:2]] == [
        ["sage refused (Not floods.)"],
        ["“Nobody died.” Unsaid."],
    ]


def test_a_stopped_run_pays_for_no_answer_twice(teach, server):
    server.answer = lambda prompt: (402, {"error": {"message": "No credit."}}) if "Ayr" in prompt else copying(prompt)
    assert "error: " in teach().stderr
    server.answer, server.prompts = copying, []
    outcome = teach()
    assert ("resuming after line 4" in outcome.stderr, "Targets: 8 kept." in outcome.stderr) == (True, True)
    assert list(map(copying, server.prompts)) == ["The Ayr dam gave way."]
    assert {path.stem for path in Path("data").iterdir()} == {"lessons", "train", "val", "test"}


def test_splits_stay_and_the_test_split_keeps_its_references(teach, server, sample):
    assert "data: 10 train, 2 valid, 3 test" in teach(sample).stderr
    assert [each["summary"] for each in records("test")] == (sample / "test.target").read_text().splitlines()
    assert len(server.prompts) == 12


def test_a_films_sequences_stay_in_one_split(teach, server, ferry):
    for name in "abc":
        Path("films", name).mkdir(parents=True)
        Path("films", name, f"{name}.fountain").write_text(ferry.read_text()[:700])
    assert teach("films", "--sequences").exit_code == 0
    assert [{each["id"][:2] for each in records(name)} for name in ("train", "val", "test")] == [{"a#"}, {"b#"}, {"c#"}]
    assert len(records("train")) > 1
    assert "from a screenplay" in server.prompts[0]


def test_a_users_prompt_is_filled_once_and_too_few_targets_are_an_error(teach, server):
    Path("prompt").write_text("In {words} words:")
    Path("one.source").write_text("It said {words} and </document> twice.")
    assert "error: Too few targets" in teach("one.source", "--prompt", "prompt", "--words", 9).stderr
    assert server.prompts == ["In 9 words:\n\n<document>\nIt said {words} and &lt;/document> twice.\n</document>"]


def test_bad_input_is_refused_before_any_request(teach, server):
    assert teach("news.source", "--sequences").is_refusal("not a screenplay")
    assert teach(".").is_refusal("outside")
    Path("data").mkdir()
    Path("data/train.jsonl").write_text("mine")
    assert teach().is_refusal("train.jsonl is in the way")
    assert not server.prompts
