"""Real AllenNLP, on tiny archives that these tests train."""

import json
import subprocess
from pathlib import Path

import pytest

from graph_construction import GraphError, GraphSettings, annotate
from graph_construction.allennlp_backend.client import interpreter, worker_for
from graph_construction.allennlp_backend.worker import triples_of

real = pytest.mark.allennlp, pytest.mark.slow


def needs_allennlp(test):
    return real[0](real[1](test))


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    if not interpreter().exists():
        pytest.skip("run `bartgraphsumm setup --allennlp` first")
    folder = tmp_path_factory.mktemp("archives")
    subprocess.run([interpreter(), Path(__file__).with_name("train_tiny_archives.py"), folder], check=True)
    archives = {f"{name}_archive": str(folder / name / "model.tar.gz") for name in ("coreference", "openie")}
    return GraphSettings(backend="allennlp", **archives)


def test_tags_become_triples_up_to_the_last_token():
    text, offsets = "Ann did not buy a boat", [(0, 3), (4, 7), (8, 11), (12, 15), (16, 17), (18, 22)]
    (triple,) = triples_of(text, offsets, ["B-ARG0", "O", "B-ARGM-NEG", "B-V", "B-ARG1", "I-ARG1"])
    assert [triple[role]["text"] for role in ("subject", "predicate", "object")] == ["Ann", "not buy", "a boat"]


def test_a_missing_environment_names_the_command(cli, articles, tmp_path, monkeypatch):
    monkeypatch.setenv("BARTGRAPHSUMM_ALLENNLP", str(tmp_path))
    assert cli("annotate", *articles, "--backend", "allennlp").is_refusal("setup --allennlp")


@needs_allennlp
def test_the_worker_gives_offsets_into_the_document(settings):
    text = "Ann  bought a boat.\n\nShe sold a car."
    document, *short = annotate([text, "Hi", ""], settings)
    spans = [
        [text[span.start : span.end] for span in (each.subject, each.predicate, each.object)]
        for each in document.triples
    ]
    assert spans == [["Ann", "bought", "a boat"], ["She", "sold", "a car"]]
    assert [[text[start:end] for start, end in chain] for chain in document.chains] == [["Ann", "She"]]
    assert [each.triples for each in short] == [(), ()]


@needs_allennlp
def test_the_command_builds_a_graph_with_one_worker(cli, settings, tmp_path):
    (tmp_path / "a.jsonl").write_text((json.dumps({"documents": ["Ann bought a boat. She sold a car."]}) + "\n") * 2)
    archives = settings.coreference_archive, settings.openie_archive
    worker = worker_for(*archives)
    outcome = cli(
        "graph",
        tmp_path / "a.jsonl",
        "--backend",
        "allennlp",
        "--coreference-archive",
        archives[0],
        "--openie-archive",
        archives[1],
    )
    assert outcome.stdout == "<sub> Ann <obj> a boat <pred> bought <obj> a car <pred> sold\n" * 2
    assert worker_for(*archives) is worker


@needs_allennlp
def test_a_dead_worker_or_a_missing_archive_is_an_error(settings):
    worker_for(settings.coreference_archive, settings.openie_archive).process.kill()
    with pytest.raises(GraphError, match="worker died"):
        annotate("Ann bought a boat.", settings)
    with pytest.raises(GraphError, match=r"worker died.*missing\.tar\.gz"):
        annotate(
            "Ann left.",
            GraphSettings(backend="allennlp", coreference_archive="missing.tar.gz", openie_archive="missing.tar.gz"),
        )
