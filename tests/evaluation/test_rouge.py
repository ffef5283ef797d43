import random
import re

import pytest

from bartgraphsumm.corpus.corpora import read_summaries
from bartgraphsumm.evaluation import rouge
from bartgraphsumm.evaluation.metrics.rouge.perl import run_script
from bartgraphsumm.runtime.errors import InputError

WORDS = """the cat cats sat sitting geese goose better best good went governmental agreed relational happily U.S.
well-known don't $5.00 3,000 café naïve <b> & &amp; </a> " ' - -- , ; 日本 a\u00a0b ANALYSES axes offer
Dr. It The ! ? . dying ties"""


def awkward_texts(count, seed):
    generator = random.Random(seed)
    words = re.split("[ \n]", WORDS)

    def text():
        return "".join(
            generator.choice(words) + generator.choice(["  ", " ", " ", " ", ". ", "\n"])
            for _ in range(generator.randrange(40))
        )

    return [text() for _ in range(count)]


def by_perl(*arguments, **options):
    try:
        return rouge(*arguments, **options, backend="pyrouge")
    except InputError as error:
        if "needs Perl" in str(error):
            pytest.skip(str(error))
        raise


@pytest.mark.parametrize(
    ("references", "limit", "mode"), [(1, None, "average"), (3, None, "best"), (3, 12, "average"), (2, 7, "best")]
)
def test_each_pair_of_awkward_text_scores_as_in_perl(references, limit, mode):
    hypotheses = awkward_texts(120, 0)
    groups = list(zip(*(awkward_texts(120, seed + 1) for seed in range(references)), strict=True))
    options = {"word_limit": limit, "multi_reference": mode}
    assert rouge(hypotheses, groups, **options).examples == by_perl(hypotheses, groups, **options).examples


@pytest.mark.parametrize("count", [40, pytest.param(5621, marks=pytest.mark.slow)])
def test_real_summaries_score_as_in_perl(shared_data, count):
    pairs = [read_summaries(shared_data / "rouge" / name)[:count] for name in ("hypotheses.txt", "references.txt")]
    assert rouge(*pairs).examples == by_perl(*pairs).examples


def test_intervals_are_those_that_perl_prints():
    by_perl(["a"], ["a"], metrics=["rouge1"])
    hypotheses, references = awkward_texts(120, 0), awkward_texts(120, 1)
    printed = run_script(hypotheses, [[text] for text in references], "-n 2")
    scores = rouge(hypotheses, references)
    for metric, name in (("rouge1", "1"), ("rouge2", "2"), ("rougeLsum", "L")):
        for part in ("precision", "recall", "f1"):
            bounds = re.search(rf"ROUGE-{name} Average_{part[0].upper()}: .*int\. (\S+) - (\S+)\)", printed).groups()
            assert scores.interval(metric, part) == pytest.approx([100 * float(each) for each in bounds], abs=0.00051)


def test_the_two_kinds_of_rouge_l_differ_on_reordered_sentences():
    means = rouge(["Dogs bark. Cats purr."], ["Cats purr. Dogs bark."]).means
    assert (means["rougeL"].f1, means["rougeLsum"].f1) == (50, 100)


def test_empty_and_erased_text_count_as_zero_with_a_warning(caplog):
    assert rouge(["", "a cat", "今天下雨"], ["a", "a cat", "今天下雨"]).means["rouge1"].f1 == pytest.approx(100 / 3)
    assert "an empty summary in 1 of 3" in caplog.text
    assert "erases in 1 of 3" in caplog.text
