import json

import pytest

from bartgraphsumm.faithfulness.checker import Checker
from bartgraphsumm.faithfulness.evidence import Sources
from bartgraphsumm_english.document import Document

DOCUMENTS = [
    "Nora Fenwick kept the lamp burning in Italy. The repairs cost $2,400,000 and took twenty-one days.",
    "The World Health Organization praised two crews. A physician examined the 9-year-old boy who was hurt.\n"
    "Luis Arden steered the ferry into the harbor.He thanked the divers afterwards.",
]


def supports_of(checker, summary):
    sources = checker.sources(list(map(Document, DOCUMENTS)))
    return [[sources.text_at(place) for place in each.supports] for each in checker.findings(sources, summary)]


def test_a_fused_sentence_leads_to_both_its_sources(checker):
    sources = checker.sources(list(map(Document, DOCUMENTS)))
    (found,) = checker.findings(sources, "Fenwick kept the lamp burning while officials praised two crews.")
    assert sorted(sources.text_at(place)[:9] for place in found.supports) == ["Nora Fenw", "The World"]
    copied = [
        (found.text[copy.start : copy.end], sources.text_at(copy.source), copy.source.document) for copy in found.copies
    ]
    assert copied == [("Fenwick kept the lamp burning",) * 2 + (0,), ("praised two crews.",) * 2 + (1,)]


def test_support_is_found_by_meaning_and_is_weaker_than_a_copy(checker):
    sources = checker.sources(list(map(Document, DOCUMENTS)))
    reworded, copied = checker.findings(
        sources, "A doctor checked the injured child. Nora Fenwick kept the lamp burning."
    )
    assert sources.text_at(reworded.supports[0]).startswith("A physician examined")
    assert reworded.supports[0].strength < copied.supports[0].strength


def test_a_pronoun_counts_as_its_name_even_after_a_lost_space(checker):
    assert supports_of(checker, "Luis Arden thanked the divers.")[0][0] == "He thanked the divers afterwards."


@pytest.mark.parametrize("invented", ["Aliens landed and ate the mayor.", "A 60-year-old baker won the lottery."])
def test_an_invented_sentence_has_no_support(checker, invented):
    (found,) = checker.findings(checker.sources(list(map(Document, DOCUMENTS))), invented)
    assert (found.supports, found.verdict) == ([], "unsupported")
    assert found.reason == "The check found no source sentence that says this."


def test_a_true_sentence_that_resembles_no_source_sentence_passes(checker):
    sources = checker.sources([Document("Ann has a poodle, two terriers and a spaniel. It rained all week.")])
    (trace,) = sources.trace("Someone keeps animals.")
    (found,) = checker.findings(sources, trace.text)
    assert sources.supports_of(trace) == []
    assert found.verdict == "supported"
    assert sources.text_at(found.supports[0]).startswith("Ann has")


@pytest.mark.parametrize(
    ("sentence", "claims"),
    [
        (
            "The divers were called to the harbor at dawn and were thanked by the captain of the ferry.",
            ["The divers were called to the harbor at dawn.", "The divers were thanked by the captain of the ferry."],
        ),
        (
            "Nora Fenwick, who kept the lamp burning for years, thanked the divers of the harbor.",
            ["Nora Fenwick thanked the divers of the harbor.", "Nora Fenwick kept the lamp burning for years."],
        ),
        ("Police said that the ferry hit a rock near the harbor and sank within the hour.", []),
        ("The ferry did not reach the harbor on Monday or send any signal to the coast guard.", []),
    ],
)
def test_a_long_sentence_is_split_only_where_each_part_is_asserted(sentence, claims):
    (trace,) = Sources(list(map(Document, DOCUMENTS)), meaning=None).trace(sentence)
    assert [claim.passage.text for claim in trace.claims] == claims


def test_an_invented_clause_fails_a_sentence_that_is_true_otherwise(checker):
    sentence = "Luis Arden steered the ferry into the harbor, and the repairs were paid for by his brother."
    (found,) = checker.findings(checker.sources(list(map(Document, DOCUMENTS))), sentence)
    assert found.verdict != "supported"
    assert "“brother”" in found.reason


def test_a_wrong_quotation_fails_whatever_the_entailment_model_says(checker):
    sources = checker.sources([Document('"We take this very seriously," the school said.')])
    (found,) = checker.findings(sources, '"We take this extremely seriously," the school said.')
    assert (found.verdict != "supported", found.reason) == (True, "No source has these quoted words.")


def test_a_charge_told_as_a_fact_fails_whatever_the_entailment_model_says(credulous):
    sources = credulous.sources([Document("Prosecutors allege that Tom Hale stole the boat.")])
    (found,) = credulous.findings(sources, "Tom Hale stole the boat.")
    assert (found.verdict, found.reason) == ("unsupported", "The source only alleges this.")


def test_a_hint_fails_a_sentence_only_for_the_wary(credulous):
    sources = credulous.sources([Document("The lawsuit says that a teacher locked the boy in a closet.")])
    (found,) = credulous.findings(sources, "A teacher locked the boy in a closet.")
    (wary,) = credulous.findings(sources, "A teacher locked the boy in a closet.", wary=True)
    assert (found.verdict, wary.verdict, wary.marks) == ("supported", "unsupported", [])


def test_check_tells_support_from_contradiction_and_invention(cli, articles, tmp_path):
    (tmp_path / "h").write_text(
        "The storm removed the roof of the lighthouse. The boats did not lose their radios. Bakers went on strike."
    )
    assert (
        cli("report", articles[0].parent, tmp_path / "h", "--check", "--evidence", tmp_path / "e.json").exit_code == 0
    )
    (cluster,) = json.loads((tmp_path / "e.json").read_text())["clusters"]
    sentences = cluster["summaries"]["h"]["sentences"]
    assert [each["verdict"] for each in sentences] == ["supported", "contradicted", "unsupported"]
    assert [each["probability"] > 0.5 for each in sentences] == [True, False, False]
    assert [bool(each["reason"]) for each in sentences] == [False, True, True]
    assert cluster["names"] == [path.name for path in articles]


def test_past_the_limit_of_words_evidence_is_found_by_words(monkeypatch):
    monkeypatch.setattr("bartgraphsumm.faithfulness.evidence._MOST_WORDS_READ_CLOSELY", 5)
    found = supports_of(Checker(nli_model=None), "The repairs took twenty-one days. Aliens ate the mayor.")
    assert found == [["The repairs cost $2,400,000 and took twenty-one days."], []]


def test_too_many_clusters_are_refused_with_the_offer_of_a_sample(cli, tmp_path):
    (tmp_path / "a.source").write_text("It rained.\n" * 501)
    (tmp_path / "h").write_text("Rain.\n" * 501)
    arguments = "report", tmp_path / "a.source", tmp_path / "h", "-o", tmp_path / "e.json"
    assert cli(*arguments).is_refusal("500", "--sample")
    cli(*arguments, "--sample", 3)
    assert len(json.loads((tmp_path / "e.json").read_text())["clusters"]) == 3
