from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch
from hypothesis import settings
from support import H100, TINY_SHAPE, pretend_cards, train

from bartgraphsumm.cli import main

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("repeatable")

ROOT = Path(__file__).resolve().parent.parent


def pytest_runtest_setup(item):
    if item.get_closest_marker("cuda") and not torch.cuda.is_available():
        pytest.skip("there is no GPU")


@dataclass
class Outcome:
    exit_code: int
    stdout: str
    stderr: str

    def is_refusal(self, *words):
        """One line that names the cause, and a failing exit."""
        lines = [line for line in self.stderr.splitlines() if not line.startswith("warning: ")]
        return self.exit_code == 1 and len(lines) == 1 and all(word in lines[0] for word in ("error: ", *words))


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public test data is not beside the checkout")
    return folder


@pytest.fixture
def cli(capsys):
    """Run the command line in this process."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def sample():
    return ROOT / "data" / "sample"


@pytest.fixture(scope="session")
def articles():
    return sorted((ROOT / "data" / "articles").iterdir())


@pytest.fixture(scope="session")
def ferry():
    return ROOT / "data" / "the-night-ferry.fountain"


@pytest.fixture(scope="session")
def vocabulary():
    from bartgraphsumm.inputs.vocabulary import Vocabulary

    return Vocabulary.load()


@pytest.fixture(scope="session")
def tiny_bart(tmp_path_factory):
    """A folder that transformers wrote, with weights large enough for the output to depend on the input."""
    from transformers import BartConfig, BartForConditionalGeneration

    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("tiny_bart")
    BartForConditionalGeneration(BartConfig(**TINY_SHAPE, init_std=0.3)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def prepared(sample, vocabulary, tmp_path_factory):
    from bartgraphsumm.corpus.layouts import find_splits
    from bartgraphsumm.inputs.prepared import prepare
    from bartgraphsumm.inputs.recipe import Recipe

    recipe = Recipe(max_source_tokens=128, max_graph_tokens=64, max_target_tokens=24)
    return prepare(find_splits(sample), tmp_path_factory.mktemp("prepared") / "data", recipe, vocabulary).folder


@pytest.fixture(scope="session")
def graph_model(prepared, tmp_path_factory):
    """A checkpoint with the recipe of `prepared`, after one update."""
    folder = tmp_path_factory.mktemp("graph_model")
    train(prepared, folder, "--arch", "bart_tiny_long_graph", "--batch-size", 1, "--max-update", 1)
    return folder / "checkpoint_last.pt"


@pytest.fixture
def duc(tmp_path):
    """Model-written files in the form of NIST's: topics in test/, and references in test.target/."""
    stories = {
        "d30001t": "   ROME (AP) _ The dam at Stone &AMP; Field gave way on\n"
        "Monday.  ``We ran,'' a farmer said. &UR;\n   Nobody died.",
        "d30002t": "<P>\nThe harbor froze\nin March.\n</P>\n<P>\nShips waited for a week.\n</P>",
    }
    (tmp_path / "duc/test.target").mkdir(parents=True)
    for topic, story in stories.items():
        (tmp_path / "duc/test" / topic).mkdir(parents=True)
        head = "<DOC>\n<DOCNO> APW19981016.0240 </DOCNO>\n<DOCTYPE> NEWS </DOCTYPE>\n<TXTTYPE> NEWSWIRE </TXTTYPE>\n"
        (tmp_path / "duc/test" / topic / "APW19981016.0240").write_text(f"{head}<TEXT>\n{story}\n</TEXT>\n</DOC>\n")
    references = {
        "D30001.M.100.T.A": "A dam gave way.",
        "d30001.m.100.t.b": "Nobody died.",
        "D30002.M.100.T.C": "The harbor froze.",
    }
    for name, text in references.items():
        (tmp_path / "duc/test.target" / name).write_text(text + "\n")
    return tmp_path / "duc"


@pytest.fixture
def unremembered_cards():
    from bartgraphsumm.decoding.precision import _best_device
    from bartgraphsumm.model.cards import find_cards

    def forget():
        find_cards.cache_clear()
        _best_device.cache_clear()

    forget()
    yield
    forget()


@pytest.fixture
def card(monkeypatch, unremembered_cards):
    """An H100, which is simulated within `with card:`."""
    from simulated_card import SimulatedCard
    from torch.utils import checkpoint

    from bartgraphsumm.model import runs

    if not hasattr(torch.overrides, "redispatch_function"):
        pytest.skip("this torch is too old to simulate a card")
    pretend_cards(monkeypatch, H100)
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda: True)
    # Beside a real card, torch would otherwise ask that for its random state.
    monkeypatch.setattr(torch.cuda, "_initialized", False)
    # Checkpointing compares the devices of saved tensors, some of which it reads where the simulation is off.
    monkeypatch.setitem(checkpoint._allowed_determinism_checks_to_fns, "default", lambda each: (each.shape, each.dtype))
    runs._remembered.cache_clear()
    yield SimulatedCard()
    runs._remembered.cache_clear()


@pytest.fixture(params=["simulated", pytest.param("real", marks=pytest.mark.cuda)])
def any_card(request):
    """For a test that holds on a real card as on the simulated one."""
    return request.getfixturevalue("card") if request.param == "simulated" else nullcontext()


@pytest.fixture
def credulous(monkeypatch):
    """A checker for which everything is entailed, so that only its rules fail a sentence."""
    from bartgraphsumm.faithfulness import checker

    model = SimpleNamespace(judge=lambda pairs: [(0.99, 0.0)] * len(pairs))
    monkeypatch.setattr(checker, "Entailment", lambda name, device: model)
    monkeypatch.setattr(checker, "shared_meaning", lambda device: None)
    return checker.Checker("credulous")
