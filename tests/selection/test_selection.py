import json
import subprocess
import sys
from itertools import groupby
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import numbered

from bartgraphsumm.corpus.corpora import Corpus, read_summaries
from bartgraphsumm.evaluation import rouge
from bartgraphsumm.selection.baselines import extract
from bartgraphsumm.selection.chances import chances_of, shipped_weights
from bartgraphsumm.selection.concepts import Concepts
from bartgraphsumm.selection.excerpts import excerpts_of, texts_by_document
from bartgraphsumm.selection.full_names import full_names
from bartgraphsumm.selection.grades import Grade
from bartgraphsumm.selection.salience import Selector
from bartgraphsumm.selection.sentences import sentences_of
from bartgraphsumm.text.places import Place
from bartgraphsumm_english.blocks import Block, Role
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.words import count_words, words_of

FACT = "The ferry sank near Oban on Monday night."
PIECES = [
    *FACT.split(),
    FACT,
    "Captain Ann Reid steered the ferry for years.",
    "But Reid said that divers found the wreck.",
    "She was arrested at the harbour later.",
    '"It was dark. We saw no rocks," Reid said.',
    "OBAN (AP) —",
    "Photo: Getty Images",
    *'"“”\n.İ_(',
]
CLUSTERS = st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join), max_size=4)


def most_salient(documents, budget, cost):
    return Selector(documents).most_salient(budget, cost)


def chosen_texts(documents, budget):
    return [each.text for each in most_salient(numbered(*documents), budget, count_words)]


def worded(documents, *numbers):
    sentences = list(sentences_of(numbered(*documents)))
    return [each.text for each in excerpts_of(numbers, sentences, full_names(sentences))]


def test_the_shared_fact_is_chosen_once_and_the_menu_never():
    other = "Divers found the ferry near Oban."
    assert chosen_texts([f"Home Sport Weather\n{FACT} Gulls are grey.", f"{FACT} {other}"], 14) == [FACT, other]


@settings(deadline=None)
@given(CLUSTERS, st.integers(0, 150), st.sampled_from([count_words, len]))
def test_excerpts_fit_the_budget_and_are_what_stands_at_their_places(documents, budget, cost):
    chosen = most_salient(numbered(*documents), budget, cost)
    assert sum(cost(each.text) for each in chosen) <= budget
    for each in chosen:
        source = documents[each.place.document][each.place.start : each.place.end]
        assert set(words_of(source)) <= set(words_of(each.text))
        assert set(words_of(each.text)) <= set(words_of(" ".join(documents)))
    groups = [list(group) for _, group in groupby((each.place for each in chosen), lambda place: place.document)]
    assert len(groups) == len({each.place.document for each in chosen})
    assert all(group == sorted(group, key=lambda place: place.start) for group in groups)


@settings(deadline=None)
@given(CLUSTERS.filter(lambda documents: words_of(" ".join(documents).replace("_", ""))))
def test_the_order_of_the_documents_changes_no_chance(documents):
    def chances(documents):
        sentences = list(sentences_of(numbered(*documents)))
        concepts = Concepts.of([each.text for each in sentences])
        return dict(zip(concepts.names, chances_of(sentences, concepts).in_summary, strict=True))

    assert chances(documents) == pytest.approx(chances(documents[::-1]), abs=1e-5)


@pytest.mark.parametrize(
    ("line", "grade"),
    [
        ("Divers search the bay on Tuesday. (AP Photo/Ann Reid)", Grade.FURNITURE),
        ("Ann Reid, left, speaks to the press in Oban.", Grade.FURNITURE),
        ("By Ann Reid", Grade.FURNITURE),
        ("Sign up for the latest stories.", Grade.FURNITURE),
        ("Ann Reid contributed to this report.", Grade.FURNITURE),
        ("Ferry sinks near Oban with twelve aboard", Grade.ROUGH),
        ("I took that ferry many times as a child.", Grade.ASIDE),
        ("Who was steering the ferry that night?", Grade.ASIDE),
        ('We saw no rocks," the captain said.', Grade.ROUGH),
        ("Ann Reid in action last year.", Grade.ROUGH),
        ('"We saw no rocks. I am sorry," the captain said.', Grade.STORY),
        ("``We saw no rocks,'' the captain said.", Grade.STORY),
        ("'We will rebuild,' the mayor said.", Grade.STORY),
        ("‘We saw no rocks. I’m sorry,’ the captain said.", Grade.STORY),
        ("The US closed the old mine near I-95.", Grade.STORY),
        ("The harbour was built under Charles I and his son.", Grade.STORY),
        ("Late on Monday I took the ferry to Oban.", Grade.ASIDE),
        ("Gov. Ann Reid (R) ordered an inquiry.", Grade.STORY),
        ("Email records show that fog contributed to this accident.", Grade.STORY),
        ("The ferry had served since World War I in those waters.", Grade.STORY),
    ],
)
def test_the_story_is_told_from_the_rest_of_the_page(line, grade):
    _, *own = sentences_of(numbered(f"OBAN (AP) — {FACT}\n\n{line}"))
    assert {each.grade for each in own} == {grade}


@pytest.mark.parametrize(
    "dateline", ["OBAN, Scotland (AP) — ", "(CNN)", "OBAN -- ", "LONDON, Jan 5 (Reuters) - ", "OBAN (AP) _ ", "• "]
)
def test_a_dateline_is_left_out_of_the_text_and_the_place(dateline):
    (excerpt,) = most_salient(numbered(dateline + FACT), 50, count_words)
    assert (excerpt.text, excerpt.place.start) == (FACT, len(dateline))


def test_a_company_and_its_symbol_are_no_dateline():
    text = "Apple (AAPL) CEO Tim Cook visited Oban."
    assert chosen_texts([text], 50) == [text]


@pytest.mark.parametrize("budget", range(8, 32, 4))
def test_a_pronoun_comes_only_with_its_antecedent(budget):
    antecedent, pronoun = "Ann Reid lives alone with two cats.", "She steered the ferry that sank."
    chosen = chosen_texts([f"{FACT} {antecedent} {pronoun}", FACT], budget)
    assert pronoun not in chosen or antecedent in chosen
    assert pronoun in chosen or budget < 21


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("Reid said: “It was dark. We saw no rocks.", "Reid said: “It was dark. We saw no rocks.”"),
        ('“It was dark. We saw no rocks," Reid said.', '"It was dark. We saw no rocks," Reid said.'),
    ],
)
def test_a_quotation_is_taken_whole_and_closed(line, text):
    assert chosen_texts([line], 50) == [text]


def test_the_middle_of_a_long_quotation_is_not_taken_for_reporting():
    line = f'Reid said, "The night was dark. {"The rocks were hidden by fog. " * 20}Nobody was told." {FACT}'
    story = [each.text for each in sentences_of(numbered(line)) if each.grade is Grade.STORY]
    assert story == ['Reid said, "The night was dark."', FACT]


@pytest.mark.parametrize(
    ("earlier", "sentence", "expected"),
    [
        ("Captain Ann Reid steered the ferry.", "Reid blamed Reid's crew.", "Ann Reid blamed Reid's crew."),
        ("Kese J. Reid steered the ferry.", '"It was dark," Reid said.', '"It was dark," Kese J. Reid said.'),
        ("Ann Reid and Tom Reid steered the ferry.", "Reid blamed the thick fog.", None),
        ("Ann Reid founded Reid News in May.", "Islanders trust Reid's reports.", None),
        ("Ann Reid has met President Reid.", "Reid blamed the thick fog.", None),
        ("Ann Reid steered the ferry.", '"Reid saw no rocks," a diver said.', None),
        ("Ann Reid steered the ferry.", "Divers searched the Reid estate.", None),
        ("The Oban Herald reported the wreck.", "Herald readers sent money.", None),
        ("Ann Reid Jr. steered the ferry.", "Reid blamed the thick fog.", None),
        ("Police questioned Ann Reid Tuesday.", "Reid blamed the thick fog.", "Ann Reid blamed the thick fog."),
        ("Ann Reid steered the ferry.", "'Reid saw no rocks,' a diver said.", None),
        ("The ferry reached Port Ellen late.", "Ellen has a small harbour.", None),
    ],
)
def test_a_surname_gains_its_first_name_where_there_is_no_doubt(earlier, sentence, expected):
    assert worded([f"{earlier} {sentence}"], 1) == [expected or sentence]


def test_a_name_is_given_once_and_may_come_from_another_document():
    documents = ["Ann Reid steered the ferry.", "Reid blamed the thick fog. Reid was arrested on Tuesday."]
    assert worded(documents, 1, 2) == ["Ann Reid blamed the thick fog.", "Reid was arrested on Tuesday."]
    assert worded(documents, 0, 1)[1] == "Reid blamed the thick fog."


def test_but_stays_only_after_the_sentence_that_it_answers():
    documents = [f"{FACT} But divers found no wreck."]
    assert worded(documents, 1) == ["Divers found no wreck."]
    assert worded(documents, 0, 1) == [FACT, "But divers found no wreck."]


@pytest.mark.parametrize("text", ["I took the ferry to Oban.", "buy milk", "Photo: Getty Images"])
def test_a_cluster_with_no_reporting_still_has_an_extract(text):
    assert chosen_texts([text], 50) == [text]


def test_a_writer_gets_each_document_that_was_drawn_on_with_a_line_per_sentence():
    documents = {
        2: Document("Click here to subscribe."),
        5: Document(f"{FACT} Divers searched for survivors until dawn."),
    }
    assert texts_by_document(most_salient(documents, 50, count_words)) == {
        5: f"{FACT}\nDivers searched for survivors until dawn."
    }


def test_the_script_fits_weights_of_the_shipped_shape(sample, tmp_path):
    script = Path(__file__).parents[2] / "scripts" / "train_salience.py"
    subprocess.run([sys.executable, script, sample, tmp_path / "weights.json"], check=True, capture_output=True)
    weights = json.loads((tmp_path / "weights.json").read_text())
    assert list(weights) == list(shipped_weights())
    assert list(weights["hidden"]) == list(shipped_weights()["hidden"])


def test_salient_sentences_beat_the_lead_on_news_that_chose_none_of_their_settings(shared_data):
    clusters = [cluster.texts for cluster in Corpus([shared_data / "multi_news/test.source"])]
    references = read_summaries(shared_data / "multi_news/test.target")
    lead, salient = (
        rouge([extract(documents, method) for documents in clusters], references, metrics=["rouge2"]).means["rouge2"].f1
        for method in ("lead", "salient")
    )
    assert salient > lead + 1


@pytest.mark.parametrize("method", ["salient", "lexrank", "textrank", "mmr"])
def test_a_short_whole_sentence_beats_half_of_a_long_one(method):
    text = "Divers found that the ferry had struck the rocks off Oban in thick fog. The captain was arrested."
    assert extract([text], method, 12) == "The captain was arrested."


TEXAS = "A tornado killed 12 people in Texas on Monday, officials said."
AFTERMATH = "Crews worked through the night to clear fallen trees. Hospitals treated dozens for cuts and broken bones."


@pytest.mark.parametrize(
    "other", [TEXAS.replace("12", "30"), TEXAS.replace("Texas", "Ohio"), TEXAS.replace("killed 12", "killed no")]
)
def test_another_number_name_or_negation_is_chosen_beside_the_first(other):
    assert {TEXAS, other} <= set(chosen_texts([f"{TEXAS} {AFTERMATH}", other], 100))


def test_another_event_in_the_same_words_is_not_discounted_as_a_paraphrase():
    ohio = "A tornado killed 30 people in Ohio on Monday, officials said."
    more = "Power lines were torn down across several counties. The governor promised to visit the damaged towns soon."
    assert {TEXAS, ohio} <= set(chosen_texts([f"{TEXAS} {AFTERMATH}", f"{ohio} {more}"], 45))


def test_a_paraphrase_is_left_out_even_where_all_would_fit():
    assert len(chosen_texts([TEXAS, "Twelve people were killed by a tornado in Texas."], 100)) == 1


def test_a_paraphrase_with_one_more_detail_gives_way_to_news():
    paraphrase = "Officials said that the Texas tornado had killed 12 people by 9 on Monday."
    chosen = chosen_texts([f"{TEXAS} {AFTERMATH}", paraphrase], 36)
    assert len(chosen) == 3
    assert (TEXAS in chosen) != (paraphrase in chosen)


def test_a_short_conversation_keeps_each_sentence_with_its_speaker():
    document = (
        "Ann: The roof leaks over the archive. I will call the builder on Monday.\n"
        "Bob: The budget has no room for it. I will call the builder on Monday."
    )
    assert extract([document], "salient", 100) == (
        "Ann: The roof leaks over the archive. Ann: I will call the builder on Monday. "
        "Bob: The budget has no room for it. Bob: I will call the builder on Monday."
    )


@pytest.mark.parametrize("method", ["lexrank", "textrank", "mmr"])
def test_a_ranked_sentence_keeps_its_speaker(method):
    document = Document.of_blocks([Block.turn("Ann", "Yes. I will call the builder on Monday.")])
    assert extract([document], method, 100) == "Ann: I will call the builder on Monday."


@pytest.mark.parametrize("role", [Role.HEADING, Role.TABLE, Role.CAPTION, Role.HISTORY, Role.NOTICE])
def test_only_the_running_text_of_a_document_is_chosen(role):
    document = Document.of_blocks([Block(role, "Divers found the wreck at dawn."), Block(Role.PARAGRAPH, FACT)])
    assert extract([document], "salient", 100) == FACT


def test_a_wrapped_sentence_is_taken_whole_and_on_one_line():
    assert chosen_texts(["The ferry from the islands sank\nnear Oban on Monday night."], 50) == [
        "The ferry from the islands sank near Oban on Monday night."
    ]


def test_the_fact_that_replaces_another_leads_and_the_old_one_is_left_out():
    old = "A blast at the Kestrel plant killed twelve workers on Monday."
    new = "The coroner now counts four dead."
    first = f"{old} The blast tore through a warehouse of the Kestrel plant. Schools in the town were closed."
    later = f"The Kestrel plant stayed shut after the blast on Monday. {new} Its insurer has sent two experts."
    places = {Place(0, 0, len(old)): Place(1, later.index(new), later.index(new) + len(new))}
    chosen = Selector({0: Document(first), 1: Document(later)}, places).most_salient(20)
    assert chosen[0].place.document == 1
    assert new in [each.text for each in chosen]
    assert old not in [each.text for each in chosen]
