import pytest

from graph_construction import annotate


@pytest.mark.parametrize(
    ("sentence", "subject", "predicate", "object_"),
    [
        ("Paris is a city", "Paris", "is", "a city"),
        ("The bridge was closed by the police.", "The bridge", "was closed by", "the police"),
        ("Ann Lee, the mayor, resigned today.", "Ann Lee", "is", "the mayor"),
        ("Police arrested the man who stole the car.", "the man", "stole", "the car"),
        ("The firm bought a mill and sold a farm.", "The firm", "sold", "a farm"),
        ("The ship sank in the harbor.", "The ship", "sank in", "the harbor"),
        ("The mayor said the river was safe.", "The mayor", "said", "the river was safe"),
        ("The council did not approve the plan.", "The council", "did not approve", "the plan"),
        ("The storm may reach the coast.", "The storm", "may reach", "the coast"),
    ],
)
def test_each_construction_yields_its_triple(sentence, subject, predicate, object_):
    triples = annotate(sentence)[0].triples
    assert (subject, predicate, object_) in [
        (each.subject.text, each.predicate.text, each.object.text) for each in triples
    ]
    assert all(sentence[span.start : span.end] == span.text for each in triples for span in (each.subject, each.object))


@pytest.mark.parametrize(
    ("text", "mention", "name"),
    [
        ("Mary Stone met John Field. She thanked him.", "She", "Mary Stone"),
        ("Mary Stone met John Field. She thanked him.", "him", "John Field"),
        ("Mary Stone won the race. Stone cried.", "Stone", "Mary Stone"),
        ("The World Health Organization met. Later the WHO issued a warning.", "WHO", "Organization"),
        ("Senator Mary Stone spoke first. The senator left early.", "The senator", "Mary Stone"),
        ('"I love this town," Mary Stone said.', "I", "Mary Stone"),
    ],
)
def test_a_mention_is_chained_to_its_name(text, mention, name):
    chains = [[text[start:end] for start, end in chain] for chain in annotate(text)[0].chains]
    assert any(mention in chain and any(name in each for each in chain) for chain in chains), chains


@pytest.mark.parametrize("text", ["", " ", "Hi", "Two words", "?!", "a\x00b", "x" * 30_000], ids=len)
def test_a_document_of_almost_nothing_has_no_triples(text):
    assert annotate([text])[0].triples == ()
