"""Models by their names on a hub: revisions, pins, refusals, and a cache that is used offline."""

import re
import shutil

import huggingface_hub
import pytest
import torch
import transformers
from huggingface_hub import constants
from mock_hub import MockHub, commit_of
from support import TINY_SHAPE

from bartgraphsumm import InputError, Summarizer
from bartgraphsumm.checkpoints.bases import Base
from bartgraphsumm.checkpoints.pretrained import load_base, load_pretrained
from bartgraphsumm.evaluation import Evaluator
from bartgraphsumm.runtime import default_models
from bartgraphsumm.runtime.default_models import PINS, WRITER_BASE, Pin
from bartgraphsumm.runtime.hub import model_file, revision_of

TEXT = "The ferry closed on Monday. Its captain said that the river was too high, and that she would wait for spring."
NAME = "local/model"
SMALL = {
    "vocab_size": 50265,
    "hidden_size": 8,
    "intermediate_size": 8,
    "num_hidden_layers": 1,
    "initializer_range": 1.0,
}
SMALL |= {"num_attention_heads": 1, "bos_token_id": 0, "pad_token_id": 1, "eos_token_id": 2}
LABELS = {0: "entailment", 1: "neutral", 2: "contradiction"}
CONFIGS = {
    "bart": lambda: transformers.BartConfig(**TINY_SHAPE, init_std=0.3),
    "seq2seq": lambda: transformers.PegasusConfig(**TINY_SHAPE, init_std=0.3),
    "chat": lambda: transformers.LlamaConfig(**SMALL),
    "classifier": lambda: transformers.RobertaConfig(**SMALL, id2label=LABELS),
}
CLASSES = {"chat": "AutoModelForCausalLM", "classifier": "AutoModelForSequenceClassification"}
WRITERS = ("bart", "seq2seq", "chat")


def auto_class(kind):
    return getattr(transformers, CLASSES.get(kind, "AutoModelForSeq2SeqLM"))


def summary_by(model):
    return Summarizer.load(model).summarize(TEXT, beam=1, min_len=4, max_len=4)


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """For each kind of model, two with different weights."""
    tokenizer = transformers.AutoTokenizer.from_pretrained("facebook/bart-base")
    tokenizer.chat_template = "{{ messages[0].content }}"
    made = {kind: [tmp_path_factory.mktemp(kind) for _ in range(2)] for kind in CONFIGS}
    for kind, pair in made.items():
        for seed, folder in enumerate(pair):
            torch.manual_seed(seed)
            auto_class(kind).from_config(CONFIGS[kind]()).save_pretrained(folder)
            tokenizer.save_pretrained(folder)
    return made


@pytest.fixture
def cache(tmp_path):
    # bert-score would take any model in this folder for a T5.
    return tmp_path / "student5"


@pytest.fixture
def hub(folders, cache, monkeypatch):
    with MockHub().serving() as hub:
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(constants, "ENDPOINT", hub.address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(cache))
        template = hub.address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(transformers.utils.hub, "_hf_api", None)
        yield hub


@pytest.fixture
def go_offline(monkeypatch):
    return lambda: monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)


@pytest.mark.parametrize("kind", WRITERS)
def test_every_writer_takes_a_revision_and_has_it_offline(hub, folders, go_offline, kind):
    newer, older = folders[kind]
    hub.models[NAME] = {"main": newer, "refs/pr/1": older}
    expected = summary_by(older)
    assert summary_by(f"{NAME}@refs/pr/1") == expected != summary_by(NAME)
    go_offline()
    assert summary_by(f"{NAME}@refs/pr/1") == expected


@pytest.mark.parametrize(
    ("metric", "option"), [("summac", "nli_model"), ("bertscore", "bertscore_model")], ids=["summac", "bertscore"]
)
def test_a_metrics_model_takes_a_revision(hub, folders, metric, option):
    def score(model):
        evaluator = Evaluator(metrics=metric, bertscore_layer=1, **{option: str(model)})
        return evaluator.score(["The ferry is closed."], [TEXT], [TEXT]).headline(metric)

    newer, older = folders["classifier"]
    hub.models[NAME] = {"main": newer, "v1.0": older}
    assert score(f"{NAME}@v1.0") == score(older) != score(NAME)


def test_a_name_stands_for_one_commit_though_its_branch_moves_on(hub, folders):
    newer, older = folders["bart"]
    hub.models[NAME] = {"main": older}
    assert revision_of(NAME) == commit_of(older)
    hub.models[NAME] = {"main": newer, "v1.0": older}
    assert model_file(NAME, "model.safetensors").read_bytes() == (older / "model.safetensors").read_bytes()
    assert (revision_of(NAME), revision_of(str(older))) == (commit_of(older), None)


def test_a_base_is_found_again_by_its_commit_alone(hub, folders, cache):
    newer, older = folders["bart"]
    hub.models[NAME] = {"main": newer, "refs/pr/1": older}
    base = Base.of(f"{NAME}@refs/pr/1", load_pretrained(f"{NAME}@refs/pr/1").weights)
    shutil.rmtree(cache)
    hub.requests.clear()
    assert load_base(base, "an adapter").tokenizer_source == f"{NAME}@{commit_of(older)}"
    assert not any("/main" in url for url in hub.requests)


def test_every_default_model_is_pinned_to_a_commit():
    names = {value for name, value in vars(default_models).items() if name.isupper() and isinstance(value, str)}
    assert names == set(PINS)
    assert all(re.fullmatch("[0-9a-f]{40}", pin.commit) for pin in PINS.values())


def test_a_default_model_is_its_pinned_commit_unless_a_revision_is_named(hub, folders, monkeypatch):
    newer, older = folders["bart"]
    hub.models[WRITER_BASE] = {"main": newer, "old": older}
    monkeypatch.setitem(PINS, WRITER_BASE, Pin(commit_of(older), PINS[WRITER_BASE].files))
    assert revision_of(f"{WRITER_BASE}@main") == commit_of(newer)
    assert summary_by(WRITER_BASE) == summary_by(older)


def test_a_file_that_a_default_model_has_is_not_done_without(hub, folders, monkeypatch, tmp_path):
    folder = shutil.copytree(folders["bart"][0], tmp_path / "partial")
    (folder / "generation_config.json").unlink()
    hub.models[WRITER_BASE], hub.is_mirror = {"main": folder}, True
    monkeypatch.setitem(PINS, WRITER_BASE, Pin(commit_of(folder), PINS[WRITER_BASE].files))
    with pytest.raises(InputError, match=r"refuses its generation_config\.json"):
        summary_by(WRITER_BASE)


@pytest.mark.parametrize("kind", ["bart", "chat"])
@pytest.mark.parametrize("gated", ["config.json", "model.safetensors"])
def test_a_gated_model_says_to_log_in(cli, hub, folders, articles, kind, gated):
    hub.models[NAME], hub.gated = {"main": folders[kind][0]}, {gated}
    assert "hf auth login" in cli("summarize", *articles, "--model", NAME).stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("model", "cause"),
    [(f"{NAME}@v2", "has no revision v2"), ("local/other", "check the name"), (f"{NAME}@../a", "no such checkpoint")],
)
def test_a_wrong_name_or_revision_is_refused(cli, hub, folders, articles, model, cause):
    hub.models[NAME] = {"main": folders["bart"][0]}
    assert cli("summarize", *articles, "--model", model).is_refusal(cause)


@pytest.mark.parametrize(
    ("kind", "file"),
    [
        ("bart", "generation_config.json"),
        ("bart", "tokenizer.json"),
        ("seq2seq", "generation_config.json"),
        ("seq2seq", "tokenizer_config.json"),
        ("chat", "tokenizer.json"),
        ("chat", "chat_template.jinja"),
    ],
)
def test_offline_a_half_filled_cache_is_refused(cli, hub, folders, go_offline, articles, kind, file):
    hub.models[NAME] = {"main": folders[kind][0]}
    huggingface_hub.snapshot_download(NAME, ignore_patterns=file)
    go_offline()
    assert cli("summarize", *articles, "--model", NAME).is_refusal(file, "not in the cache", "online")


def cache_by_transformers(kind):
    transformers.AutoTokenizer.from_pretrained(NAME)
    auto_class(kind).from_pretrained(NAME)


@pytest.mark.parametrize("kind", ["bart", "seq2seq"])
@pytest.mark.parametrize("filler", ["transformers", "hf download", "ourselves through a mirror"])
def test_offline_a_whole_model_needs_no_file_that_it_never_had(hub, folders, go_offline, tmp_path, kind, filler):
    folder = shutil.copytree(folders[kind][0], tmp_path / "older")
    (folder / "generation_config.json").unlink()
    hub.models[NAME] = {"main": folder}
    if filler == "transformers":
        cache_by_transformers(kind)
    elif filler == "hf download":
        huggingface_hub.snapshot_download(NAME)
    else:
        hub.is_mirror = True
        Summarizer.load(NAME)
    go_offline()
    assert summary_by(NAME) == summary_by(folder)
