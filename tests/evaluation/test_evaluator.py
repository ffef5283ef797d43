from support import program

from bartgraphsumm.evaluation import Evaluator, Scores, evaluator
from bartgraphsumm.evaluation.metrics.metric import Metric


def test_a_new_metric_needs_only_its_entry_and_is_loaded_once(monkeypatch):
    loads = []

    def load(settings):
        loads.append(settings)
        return lambda examples, names: Scores("letters:all", {"letters": tuple(map(len, examples.hypotheses))})

    monkeypatch.setattr(evaluator, "METRICS", (*evaluator.METRICS, Metric(names=("letters",), load=load)))
    scorer = Evaluator(metrics="Letters,rouge1")
    first, second = (scorer.score([text], ["cat"]) for text in ("cat", "horse"))
    assert (first.headline("letters"), second.headline("letters"), len(loads)) == (3, 5, 1)
    assert list(first.examples) == ["letters", "rouge1"]


def test_rouge_imports_no_model_library():
    code = "import sys, bartgraphsumm.evaluation as e; e.Evaluator().score(['a'], ['a']); print(*sys.modules)"
    assert not {"torch", "transformers", "sklearn"} & set(program("python", "-c", code).stdout.split())
