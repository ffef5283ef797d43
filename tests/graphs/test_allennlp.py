"""Real AllenNLP, on tiny archives that these tests train."""

import json
import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from graph_construction import GraphError, GraphSettings, annotate
from graph_construction.allennlp_backend.client import interpreter, worker_for
from graph_construction.allennlp_backend.worker import triples_of, usable_cards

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


@pytest.mark.parametrize(
    ("tagged", "expected"),
    [
        ("Ann/B-ARG0 who/B-R-ARG0 sold/B-V boats/B-ARG1", [("Ann", "sold", "boats")]),
        ("But/B-ARGM-DIS Ann/B-ARG0 left/B-V", []),
        ("Ann/B-ARG0 also/B-ARGM-DIS sold/B-V boats/B-ARG1", [("Ann", "sold", "boats")]),
        ("Then/B-ARGM-TMP rained/B-V there/B-ARGM-LOC", []),
        ("Ann/B-ARG0 left/B-V because/B-ARGM-ADV of/I-ARGM-ADV rain/I-ARGM-ADV", [("Ann", "left", "because of rain")]),
        ("Ann/B-ARG0 took/B-V it/B-ARG1 up/B-C-V", [("Ann", "took up", "it")]),
        ("boats/B-ARG1 sold/B-V by/B-ARG0 Ann/I-ARG0", [("by Ann", "sold", "boats")]),
        ("Ann/B-ARG0 will/B-ARGM-MOD soon/B-ARGM-TMP", []),
    ],
)
def test_only_real_arguments_make_triples(tagged, expected):
    words, tags = zip(*(each.split("/") for each in tagged.split()), strict=True)
    text = " ".join(words)
    triples = triples_of(text, [match.span() for match in re.finditer(r"\S+", text)], tags)
    assert [tuple(span["text"] for span in triple.values()) for triple in triples] == expected


def test_the_worker_takes_only_cards_that_its_torch_has_kernels_for():
    cards = [(9, 0), (7, 0), (8, 0), (7, 5)]
    cuda = SimpleNamespace(
        is_available=lambda: True, device_count=cards.__len__, get_device_capability=cards.__getitem__
    )
    cuda.get_arch_list = lambda: ["sm_37", "sm_50", "sm_60", "sm_70"]
    assert usable_cards(cuda) == [1, 3]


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
def test_the_models_tags_reach_us_without_the_predictors_joining(settings):
    script = """
import runpy, sys
import allennlp_models.structured_prediction
from allennlp.predictors import Predictor
openie = Predictor.from_path(sys.argv[2], "open_information_extraction", import_plugins=False)
openie._model.forward_on_instance = lambda _: {"tags": ["B-ARG0", "B-V", "B-ARGM-ADV"]}
print(*openie.predict_json({"sentence": "Ann left anyway"})["verbs"][0]["tags"])
print(*runpy.run_path(sys.argv[1])["tag_sentence"]("Ann left anyway", openie)[1][0])
"""
    command = [interpreter(), "-c", script, triples_of.__code__.co_filename, settings.openie_archive]
    theirs, ours = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-2:]
    assert (theirs, ours) == ("B-ARG0 B-V I-V", "B-ARG0 B-V B-ARGM-ADV")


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
