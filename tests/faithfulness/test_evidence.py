import json

import pytest

from bartgraphsumm.faithfulness.evidence import Sources

DOCUMENTS = [
    "Nora Fenwick kept the lamp burning in Italy. The repairs cost $2,400,000 and took twenty-one days.",
    "The World Health Organization praised two crews. New York saw hard times, Reuters reported.",
]


@pytest.mark.parametrize(
    ("sentence", "marks"),
    [
        ("Fenwick's Italian lamp cost $2.4 million over 21 days.", []),
        ("Meanwhile the WHO praised 2 crews, according to Reuters.", []),
        ("Repairs cost about $2.5 million.", []),
        ("Repairs cost $2.5 million.", [("number", "2.5 million")]),
        ("Okoro praised nine crews.", [("name", "Okoro"), ("number", "nine")]),
        ("The lamp burned for Nora Okoro, TMZ reports.", [("name", "Nora Okoro"), ("attribution", "TMZ")]),
        ("The lamp burned, according to the New York Times.", [("attribution", "New York Times")]),
    ],
)
def test_what_no_source_holds_is_marked(sentence, marks):
    (claim,) = Sources(DOCUMENTS).claims(sentence)
    assert [(mark.kind, sentence[mark.start : mark.end]) for mark in claim.marks] == marks


def test_a_fused_sentence_leads_to_both_its_sources():
    sources = Sources(DOCUMENTS)
    (claim,) = sources.claims("Fenwick kept the lamp burning while officials praised two crews.")
    assert sorted(sources.text_at(place)[:9] for place in claim.supports) == ["Nora Fenw", "The World"]
    copied = [
        (claim.text[copy.start : copy.end], sources.text_at(copy.source), copy.source.document) for copy in claim.copies
    ]
    assert copied == [("Fenwick kept the lamp burning",) * 2 + (0,), ("praised two crews.",) * 2 + (1,)]


def test_check_tells_support_from_contradiction_and_invention(cli, articles, tmp_path):
    (tmp_path / "h").write_text(
        "The storm removed the roof of the lighthouse. The boats did not lose their radios. Bakers went on strike."
    )
    assert (
        cli("report", articles[0].parent, tmp_path / "h", "--check", "--evidence", tmp_path / "e.json").exit_code == 0
    )
    claims = json.loads((tmp_path / "e.json").read_text())["clusters"][0]["summaries"]["h"]["sentences"]
    assert [claim["verdict"] for claim in claims] == ["supported", "contradicted", "unsupported"]


def test_too_many_clusters_are_refused_with_the_offer_of_a_sample(cli, tmp_path):
    (tmp_path / "a.source").write_text("It rained.\n" * 501)
    (tmp_path / "h").write_text("Rain.\n" * 501)
    arguments = "report", tmp_path / "a.source", tmp_path / "h", "-o", tmp_path / "e.json"
    assert cli(*arguments).is_refusal("500", "--sample")
    cli(*arguments, "--sample", 3)
    assert len(json.loads((tmp_path / "e.json").read_text())["clusters"]) == 3
