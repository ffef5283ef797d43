"""Check and repair, with a writer whose words are known beforehand."""

import pytest

from bartgraphsumm import Document, Summarizer
from bartgraphsumm.decoding.settings import Search
from bartgraphsumm.runtime.hub_cache import HubError
from bartgraphsumm.summarize.summary import Candidate
from bartgraphsumm.summarize.writers.base import Profile, Skill
from bartgraphsumm.summarize.writers.prompted import PromptedWriter
from bartgraphsumm_english.words import count_words

SANK = "A night ferry sank off the island of Skarrow on Monday after it struck a rock in thick fog."
SAVED = "All 40 passengers were taken off by fishing boats within an hour."
QUOTED = '"We never saw the rock," Captain Luis Arden said.'
STORY = f"{SANK}\n{SAVED}\n{QUOTED}\nDivers who reached the wreck on Tuesday found a long hole in the hull."
OPENING = "A ferry hit a rock and sank off Skarrow on Monday."


class Scripted(PromptedWriter):
    def __init__(self, *answers, **profile):
        self.profile = Profile("scripted", 1024, 1023, own_search=Search(), is_repaired=True, **profile)
        self.answers = answers

    def cost(self, text):
        return count_words(text)

    def join(self, documents):
        return "\n".join(documents)

    def write(self, tasks, request):
        return [[Candidate(answer, -1.0) for answer in self.answers[: request.candidates]] for _ in tasks]


@pytest.mark.parametrize(
    ("rest", "repaired"),
    [
        ("Fishing boats rescued all the passengers.", "Fishing boats rescued all the passengers."),
        ("Fishing boats took off all 400 passengers.", SAVED),
        ("Aliens landed and ate the mayor. They left at noon.", ""),
        ("The ferry sank off Skarrow on Monday after hitting a rock.", ""),
        ("Fishing boats took off all the", SAVED),
    ],
    ids=["true", "distorted", "invented", "repeated", "unfinished"],
)
def test_a_sentence_that_fails_gives_way_to_the_sources_own_or_goes(rest, repaired):
    summarizer = Summarizer(Scripted(f"{OPENING} {rest}"))
    assert summarizer.summarize(STORY) == f"{OPENING} {repaired}".strip()
    assert summarizer.summarize(STORY, repair=False) == f"{OPENING} {rest}"


def test_the_candidate_that_needs_least_repair_wins():
    wrong, right = (
        f"{OPENING} Fishing boats took off all 400 passengers.",
        f"{OPENING} Divers found a hole in the hull.",
    )
    summary = Summarizer(Scripted(wrong, right)).summary(STORY, cite=True)
    assert [each.text for each in summary.candidates] == [right]
    assert [each.verdict for each in summary.citations] == ["supported", "supported"]


def test_what_a_trained_writer_leaves_out_is_added_in_its_place():
    hull = "Divers found a long hole in the hull."
    writer = Scripted(f"{OPENING} {hull}", skill=Skill.EXTRACTS)
    assert Summarizer(writer).summarize(STORY, words=45) == f"{OPENING} {SAVED} {QUOTED} {hull}"


def test_a_quotation_is_not_moved_to_another_speaker():
    filler = " ".join(f"Boat number{n} carried blankets{n} to village{n} before dawn." for n in range(12))
    story = f'Luis Arden steered the ferry. "Nobody saw the rock," he said.\n{filler}\nPeter Holm owns the harbor.'
    written = 'Peter Holm owns the harbor. "Nobody saw the rock," he said.'
    assert Summarizer(Scripted(written)).summarize(story) == "Peter Holm owns the harbor."


def test_where_nothing_can_stay_the_summary_is_the_sources_own():
    assert Summarizer(Scripted("Aliens landed and ate the mayor.")).summarize(STORY).startswith(SANK)


def test_a_repair_that_nobody_asked_for_also_stops_for_want_of_a_download(monkeypatch):
    def unreachable(*_):
        raise HubError("The hub is out of reach")

    monkeypatch.setattr("bartgraphsumm.summarize.system.shared_checker", unreachable)
    summarizer = Summarizer(Scripted(OPENING))
    with pytest.raises(HubError):
        summarizer.summarize(STORY)
    assert summarizer.summarize(STORY, repair=False) == OPENING


@pytest.mark.parametrize("strategy", ["auto", "parts"])
def test_only_the_extract_of_a_long_document_is_parsed(monkeypatch, strategy):
    filler = "\n".join(f"Boat number{n} carried blankets{n} to village{n} before dawn." for n in range(300))
    parsed, parse = [], Document.parsed_by
    monkeypatch.setattr(Document, "parsed_by", lambda self, name: parsed.append(self.text) or parse(self, name))
    summarizer = Summarizer(Scripted(OPENING, skill=Skill.EXTRACTS))
    assert OPENING in summarizer.summarize(f"{STORY}\n{filler}", words=60, strategy=strategy)
    assert 0 < max(map(count_words, parsed)) < 400


def test_a_fact_that_a_later_report_replaces_is_neither_read_nor_added():
    first = f"4 May 2026\n\n{SANK}\nTwelve passengers are missing after the sinking, the coastguard said."
    later = "6 May 2026\n\nEvery passenger of the Skarrow ferry has been found safe, the coastguard said."
    summary = Summarizer(Scripted(OPENING, skill=Skill.EXTRACTS)).summary([first, later], words=60)
    assert "found safe" in summary.text
    assert "missing" not in summary.text + "".join(span.text for span in summary.read)
