import numpy as np
import pytest
import torch
from transformers import AutoConfig, AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from bartgraphsumm import InputError
from bartgraphsumm.faithfulness.entailment import Entailment
from bartgraphsumm.faithfulness.meaning import Meaning
from bartgraphsumm.model import kernels
from bartgraphsumm.runtime.default_models import CHECK_MODEL, MEANING_MODEL

# The second is long enough for distances that share a row of the table, and the first is padded beside it.
PAIRS = [
    ("The ferry sank.", "A boat went down [SEP] today."),
    ("Divers searched the wreck at dawn. " * 40, "Nobody dived."),
]


def small_classifier(folder, labels):
    sizes = {"hidden_size": 32, "pooler_hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 4}
    config = AutoConfig.from_pretrained(CHECK_MODEL, num_hidden_layers=2, initializer_range=0.3, **sizes)
    config.update({"id2label": dict(enumerate(labels)), "label2id": {}})
    torch.manual_seed(1)
    model = AutoModelForSequenceClassification.from_config(config, dtype=torch.float32).eval()
    tokenizer = AutoTokenizer.from_pretrained(CHECK_MODEL, split_special_tokens=True)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    with torch.no_grad():
        return torch.cat([model(**tokenizer(*pair, return_tensors="pt")).logits for pair in PAIRS]).softmax(-1).numpy()


def test_a_pair_gets_the_probabilities_that_it_has_alone(tmp_path):
    expected = small_classifier(tmp_path, ["CONTRADICTION", "neutral", "entailed"])
    order = [1, 0, 1, 1, 0, 1]
    judged = Entailment(str(tmp_path)).judge([PAIRS[index] for index in order])
    np.testing.assert_allclose(judged, expected[order][:, [2, 0]], atol=1e-4)


def test_the_default_checkers_design_runs_on_a_card(tmp_path, card):
    expected = small_classifier(tmp_path, ["entailment", "neutral", "contradiction"])
    with card:
        judged = Entailment(str(tmp_path)).judge(PAIRS)
    assert card.calls["linear"]
    np.testing.assert_allclose(judged, expected[:, [0, 2]], atol=1e-4)


@pytest.mark.parametrize(("labels", "column"), [(["0", "1"], 1), (["entailment", "not_entailment"], 0)])
def test_a_checker_with_two_labels_is_taken(tmp_path, labels, column):
    expected = small_classifier(tmp_path, labels)
    judged = Entailment(str(tmp_path)).judge(PAIRS)
    np.testing.assert_allclose(judged, np.stack([expected[:, column], [0, 0]], axis=1), atol=1e-4)


def test_another_kind_of_classifier_is_refused(tmp_path):
    small_classifier(tmp_path, ["negative", "positive"])
    with pytest.raises(InputError, match="no NLI model"):
        Entailment(str(tmp_path))


def test_a_model_without_its_classifier_is_refused(tmp_path):
    small_classifier(tmp_path, ["entailment", "neutral"])
    AutoModel.from_pretrained(tmp_path).save_pretrained(tmp_path)
    with pytest.raises(InputError, match=r"lacks the weight classifier\.bias"):
        Entailment(str(tmp_path))


def test_meaning_is_the_mean_of_transformers_states():
    texts = ["The cat sat.", "A much longer sentence about a dog in Paris."]
    model, tokenizer = AutoModel.from_pretrained(MEANING_MODEL), AutoTokenizer.from_pretrained(MEANING_MODEL)
    for text, vectors in zip(texts, Meaning().read(texts, [[(4, 7)], [(2, 6)]]), strict=True):
        with torch.no_grad():
            states = model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0]
        expected = torch.nn.functional.normalize(torch.stack([states.mean(dim=0), states[2]]))
        np.testing.assert_allclose([vectors.whole, *vectors.words], expected, atol=1e-5)


def test_a_verdict_is_the_same_on_a_processor_with_bfloat16(checker, monkeypatch):
    pairs = [("The night ferry sank off Skarrow, and all were saved.", "A ferry was lost.")]
    monkeypatch.setattr(kernels, "has_bfloat16_instructions", lambda: True)
    assert Entailment(CHECK_MODEL, "cpu").judge(pairs) == pytest.approx(checker._entailment.judge(pairs), abs=1e-5)
