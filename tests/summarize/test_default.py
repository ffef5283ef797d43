"""The shipped adapter."""

import pytest

from bartgraphsumm import Summarizer
from bartgraphsumm.checkpoints.adapters import Adapter
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.corpora import Corpus
from bartgraphsumm.experiments.loading import load_experiments
from bartgraphsumm.inputs.encoding import InputEncoder
from bartgraphsumm.inputs.recipe import Recipe
from bartgraphsumm.runtime.default_models import PINS
from bartgraphsumm.summarize.options import Loading, Request
from bartgraphsumm.summarize.strategies.choice import plan_for
from bartgraphsumm.summarize.writers import bart
from bartgraphsumm.summarize.writers.default import ADAPTER, DefaultWriter
from bartgraphsumm_english.words import count_words


@pytest.fixture(scope="module")
def writer():
    return DefaultWriter(Loading())


def test_the_adapter_is_small_and_is_that_of_its_config(root):
    (experiment,) = load_experiments(root / "configs" / "news.yaml")
    header = Adapter.load(ADAPTER).header
    assert ADAPTER.stat().st_size < 5_000_000
    assert (header.base.name, header.tuning) == (experiment.model.start, experiment.train.tuning)
    assert header.base.revision == PINS[header.base.name].commit
    assert Recipe.from_json(header.recipe, "the adapter") == experiment.recipe


def test_the_profile_that_it_states_before_loading_is_the_adapters(writer):
    stated = writer.profile
    loaded = bart.BartWriter(Loading(model=str(ADAPTER))).profile
    own = ("input_limit", "output_limit", "skill", "clean", "extraction", "graph")
    assert [getattr(stated, name) for name in own] == [getattr(loaded, name) for name in own]


def test_it_reads_what_its_recipe_prepares(writer, sample, vocabulary):
    # Of a very short cluster, it reads only what the summary has room for.
    cluster = Cluster.of_texts("1", tuple(text for each in Corpus([sample / "train.source"]) for text in each.texts))
    (task,) = plan_for(cluster, writer, Request()).tasks
    recipe = Recipe.from_json(Adapter.load(ADAPTER).header.recipe, "the adapter")
    assert task.input.content == InputEncoder(recipe, vocabulary).source(cluster)


def test_every_sentence_that_it_gives_passes_the_check(writer, news):
    summary = Summarizer(writer).summary(news, words=70, cite=True)
    assert 45 < count_words(summary.text) <= 70
    assert {sentence.verdict for sentence in summary.citations} == {"supported"}
    assert len({sentence.sources[0].name for sentence in summary.citations}) > 1


@pytest.mark.parametrize(
    "text",
    [
        "Ann Reid: The boathouse roof leaks over the oars.\nTom Lee: I will pay for the roof out of my own pocket.",
        "They hand over the clinic on Friday.\n☑ The lifts have passed inspection.\n☐ The alarms have been tested.",
        "We will close the workshop for good on 30 June. The car park was resurfaced last week. The open day was busy.",
        "Police are searching the woods for a boy who went missing on Sunday.\nUpdate: The boy has been found.",
    ],
)
def test_a_conversation_a_form_a_letter_or_an_update_is_given_in_its_own_words(writer, text):
    plan = plan_for(Cluster.of_texts("1", (text,)), writer, Request())
    assert (plan.text, list(plan.tasks)) == (text.replace("\n", " "), [])


def test_of_a_brief_the_writer_reads_only_what_the_summary_has_room_for(writer):
    point = [
        "A fire destroyed the Oban lifeboat shed on Sunday night, the harbour board said.",
        "'We will rebuild it before the regatta in August,' the mayor, Ann Reid, said.",
    ]
    text = "\n\n".join([*point, "The shed had a green door. Swallows nested under its roof."])
    plan = plan_for(Cluster.of_texts("1", (text,)), writer, Request())
    assert [plan.documents[0].text[each.start : each.end] for each in plan.read] == point


def test_the_writer_of_news_never_reads_an_unticked_item(writer, news):
    story, *_ = news.values()
    task = "☐ The keeper of the lighthouse has been paid."
    plan = plan_for(Cluster.of_texts("1", (f"{story}\n\n{task}",)), writer, Request())
    assert plan.tasks
    assert not any("has been paid" in each.text for each in plan.excerpts)
