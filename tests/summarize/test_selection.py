from hypothesis import given
from hypothesis import strategies as st

from bartgraphsumm.corpus.corpora import Corpus, read_summaries
from bartgraphsumm.evaluation import rouge
from bartgraphsumm.summarize.selection.baselines import extract
from bartgraphsumm.summarize.selection.salience import most_salient
from bartgraphsumm.text.prose import count_words


def test_the_shared_fact_is_chosen_once_and_the_menu_never():
    fact, other = "The ferry sank near Oban on Monday night.", "Divers found the ferry near Oban."
    documents = {0: f"Home Sport Weather\n{fact} Gulls are grey.", 1: f"{fact} {other}"}
    assert [each.text for each in most_salient(documents, 14, count_words)] == [fact, other]


@given(st.lists(st.text('abİ .\n"A', max_size=80), max_size=4), st.integers(0, 30))
def test_chosen_sentences_fit_the_budget_in_the_order_of_the_source(documents, budget):
    chosen = most_salient(dict(enumerate(documents)), budget, count_words)
    assert sum(count_words(each.text) for each in chosen) <= budget
    assert all(documents[each.place.document][each.place.start : each.place.end] == each.text for each in chosen)
    assert chosen == sorted(chosen, key=lambda each: (each.place.document, each.place.start))


def test_salient_sentences_beat_the_lead_on_news_that_chose_none_of_their_settings(shared_data):
    clusters = [cluster.documents for cluster in Corpus([shared_data / "multi_news/test.source"])]
    references = read_summaries(shared_data / "multi_news/test.target")
    lead, salient = (
        rouge([extract(documents, method) for documents in clusters], references, metrics=["rouge2"]).means["rouge2"].f1
        for method in ("lead", "salient")
    )
    assert salient > lead + 1
