"""A graph states only what the text asserts."""

import pytest

from graph_construction import AnnotatedDocument, GraphSettings, annotate, build_graph, parse_linear
from graph_construction.resolution import resolve


def facts_in(text):
    return [statement[:3] for statement in resolve(annotate(text)[0], qualifiers=True)]


@pytest.mark.parametrize(
    "text",
    [
        "There is no proof that Tom Hale stole the boat.",
        "Tom Hale dismissed claims that he stole the boat.",
        "The rumour that Tom Hale stole the boat is false.",
        "It is unlikely that Tom Hale stole the boat.",
        "Nobody believes that Tom Hale stole the boat.",
        "Police doubt that Tom Hale broke the lock and stole the boat.",
        "Police would not confirm that Tom Hale stole the boat.",
        "Police ruled out that Tom Hale stole the boat.",
        "Police declined to say that Tom Hale stole the boat.",
        "Police are asking whether Tom Hale stole the boat.",
        "Ann Lee falsely claimed that Tom Hale stole the boat.",
        "Ann Lee dreamed that Tom Hale stole the boat.",
        "Ann Lee urged Tom Hale to steal the boat.",
        "Did Tom Hale steal the boat?",
        "If Tom Hale stole the boat, the club will expel him.",
        "Had Tom Hale stolen the boat, the club would have expelled him.",
        "Tom Hale either stole the boat or bought the raft.",
    ],
)
def test_what_is_doubted_supposed_or_wished_is_no_edge(text):
    assert "the boat" not in [object_ for _, _, object_ in facts_in(text)]


@pytest.mark.parametrize(
    ("text", "predicate"),
    [
        ("Tom Hale neither bought nor stole the boat.", "did not steal"),
        ("Tom Hale did not buy the raft, nor did he steal the boat.", "did not steal"),
        ("Tom Hale never bought or stole the boat.", "never stole"),
        ("Tom Hale never married and stole the boat.", "stole"),
        ("Tom Hale failed to buy the raft and steal the boat.", "failed to steal"),
        ("Police said Tom Hale stole the boat.", "stole (Police said)"),
        ("Tom Hale stole the boat, prosecutors claim.", "stole (prosecutors claim)"),
        ("Tom Hale, police said, stole the boat.", "stole (police said)"),
        ("Ann Lee spoke. She believes that Tom Hale stole the boat.", "stole (Ann Lee believes)"),
        ('"Tom Hale stole the boat. That is all," Ann Lee said.', "stole (Ann Lee said)"),
        ("According to police, Tom Hale stole the boat.", "stole (According to police)"),
        ("Perhaps Tom Hale stole the boat.", "stole (Perhaps)"),
        ("If it rains, Tom Hale will steal the boat.", "will steal (If it rains)"),
    ],
)
def test_denial_doubt_and_attribution_stay_on_the_edge(text, predicate):
    assert [fact for fact in facts_in(text) if fact[2] == "the boat"][-1] == ("Tom Hale", predicate, "the boat")


@pytest.mark.parametrize("object_", ["neither the raft nor the boat", "no rafts or boats", "a raft or a boat"])
def test_a_list_that_is_denied_or_open_is_not_split(object_):
    assert facts_in(f"Tom Hale owns {object_}.") == [("Tom Hale", "owns", object_)]


@pytest.mark.parametrize(
    "clause",
    [
        "Rents fell in East Marden",
        "Talks moved to Brindale",
        "Ohio raised taxes",
        "Acme Corp raised prices",
    ],
)
def test_a_place_or_a_company_is_no_he(clause):
    assert not [
        fact for fact in facts_in(f"{clause}, he said. He blamed the weather.") if fact[1] in ("said", "blamed")
    ]


@pytest.mark.parametrize("group", ["Ann Lee and Tom Hale", "The mayor and the sheriff", "Lee, Hale and Holm"])
def test_they_can_be_a_list(group):
    assert (group, "praised", "the cook") in facts_in(f"{group} visited the inn. They praised the cook.")


def test_qualifiers_are_stored_and_can_be_left_out():
    text = "Police said Tom Hale stole the boat. Tom Hale owns a raft."
    (document,) = annotate(text)
    assert AnnotatedDocument.from_json(document.to_json()) == document
    graph = build_graph(text, GraphSettings(qualifiers=False))
    assert ("Tom Hale", "stole", "the boat") in parse_linear(graph.linearize())
