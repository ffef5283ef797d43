import json

import pytest

from bartgraphsumm import InputError, cite
from bartgraphsumm.evaluation import Evaluator

FERRY = "Subscribe to our newsletter\n\nThe night ferry sank   off Skarrow &amp; Holm. All 40 passengers were saved."
DIVERS = "Divers reached the wreck on Tuesday. They found a hole in the hull."


def test_a_source_is_a_stretch_of_the_named_document_as_it_was_given():
    documents = {"ap": FERRY, "copy": FERRY, "empty": " ", "bbc": DIVERS}
    sank, found, invented = cite("The night ferry sank. Divers found a hole in the hull. Aliens ate it.", documents)
    assert (sank.verdict, sank.sources[0].name) == ("supported", "ap")
    assert sank.sources[0].text == "The night ferry sank   off Skarrow &amp; Holm."
    assert (found.verdict, found.sources[0].name) == ("supported", "bbc")
    assert (invented.verdict, invented.sources) == ("unsupported", ())
    for source in (*sank.sources, *found.sources):
        assert documents[source.name][source.start : source.end] == source.text


def test_nothing_is_supported_by_no_documents_and_an_empty_summary_has_no_sentences():
    assert [each.verdict for each in cite("The ferry sank.", [])] == ["unsupported"]
    assert cite(" ", FERRY) == []
    with pytest.raises(InputError, match="must be a string"):
        cite(["The ferry sank."], FERRY)


@pytest.mark.parametrize(
    ("record", "name"),
    [
        ({"id": "wreck-7", "title": "Divers", "document": DIVERS}, "wreck-7"),
        ({"Title": "Divers", "url": "https://example.org/a", "text": DIVERS}, "Divers"),
        ({"url": "https://example.org/a", "text": DIVERS}, "https://example.org/a"),
        ({"id": "wreck", "documents": ["", DIVERS]}, "wreck#2"),
        ({"documents": ["", DIVERS]}, "2"),
        ({"id": "wreck", "documents": [{"id": 1, "text": ""}, {"title": "Divers", "text": DIVERS}]}, "Divers"),
        ({"id": "wreck", "documents": ["", DIVERS], "urls": ["a.org", "b.org"]}, "b.org"),
    ],
)
def test_cite_names_a_records_documents(cli, tmp_path, record, name):
    (tmp_path / "in.jsonl").write_text(json.dumps(record) + "\n")
    cli("summarize", tmp_path / "in.jsonl", "--method", "lead", "--cite", "-o", tmp_path / "out.jsonl")
    line = json.loads((tmp_path / "out.jsonl").read_text())
    assert list(line) == ["id", "summary", "sentences"]
    first = line["sentences"][0]
    assert (first["text"], first["verdict"]) == ("Divers reached the wreck on Tuesday.", "supported")
    assert first["sources"][0].items() >= {"name": name, "start": 0, "end": 36, "text": first["text"]}.items()


def test_cite_names_files_when_a_duplicate_is_dropped(cli, tmp_path):
    for name, text in (("a.txt", FERRY), ("b.txt", FERRY), ("c.txt", DIVERS)):
        (tmp_path / name).write_text(text)
    line = json.loads(cli("summarize", tmp_path, "--method", "lead", "--cite").stdout)
    names = {each["text"]: each["sources"][0]["name"] for each in line["sentences"]}
    assert names["All 40 passengers were saved."] == "a.txt"
    assert names["Divers reached the wreck on Tuesday."] == "c.txt"
    assert cli("summarize", tmp_path, "--cite", "-o", tmp_path / "out.txt").is_refusal(".jsonl")


def test_a_screenplays_sentence_is_cited_in_the_script(root):
    script = (root / "data/the-night-ferry.fountain").read_text()
    action = max((line for line in script.splitlines() if line.endswith(".")), key=len)
    for sentence in cite(action, {"script": script}):
        source = sentence.sources[0]
        assert (sentence.verdict, source.text.lower()) == ("supported", sentence.text.lower())
        assert script[source.start : source.end] == source.text


def test_faithfulness_is_scored_without_references(cli, tmp_path):
    summaries = ["Divers reached the wreck. They found gold bars.", "Divers found a hole in the hull.", ""]
    (tmp_path / "a.source").write_text(f"{DIVERS}\n" * 3)
    (tmp_path / "h").write_text("\n".join(summaries) + "\n")
    arguments = "evaluate", tmp_path / "h", "--source", tmp_path / "a.source"
    cli(*arguments, "--metrics", "faithfulness", "--per-example", tmp_path / "each.jsonl")
    rows = map(json.loads, (tmp_path / "each.jsonl").read_text().splitlines())
    assert [(row["faithfulness"], row["wholly_faithful"]) for row in rows] == [(50, 0), (100, 100), (0, 0)]
    scores = Evaluator(metrics="faithfulness").score(summaries, sources=[DIVERS] * 3)
    assert scores.examples["faithfulness"] == (50, 100, 0)
    assert cli(*arguments).is_refusal("rouge1", "references")
    assert cli("evaluate", tmp_path / "h", "--metrics", "faithfulness").is_refusal("--source")
