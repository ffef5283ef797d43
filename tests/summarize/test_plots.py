"""Plots, with writers whose words are known beforehand."""

from dataclasses import replace

import pytest

from bartgraphsumm import Summarizer
from bartgraphsumm.corpus.documents import read_screenplay_lines
from bartgraphsumm.screenplay.cast import cast_of
from bartgraphsumm.screenplay.extraction import Extraction
from bartgraphsumm.screenplay.script import screenplay_of
from bartgraphsumm.summarize.options import Loading
from bartgraphsumm.summarize.plots.introductions import introduced
from bartgraphsumm.summarize.summary import Candidate
from bartgraphsumm.summarize.writers.base import Profile, Skill
from bartgraphsumm.summarize.writers.prompted import PromptedWriter
from bartgraphsumm_english.words import count_words


class Reciter(PromptedWriter):
    """Writes these answers in turn, and remembers what it read."""

    def __init__(self, *answers, **profile):
        self.profile = replace(Profile("reciter", 1024, 1023, Skill.OTHER), **profile)
        self.answers, self.inputs = answers, []

    def cost(self, text):
        return count_words(text)

    def write(self, tasks, request):
        self.inputs += [task.input.content for task in tasks]
        return [[Candidate(self.answer_to(task.input.content), -1.0)] for task in tasks]

    def answer_to(self, text):
        return " ".join(answer for clue, answer in self.answers if clue in text)


OPENING = ("chains the gate", "Maud chains the gate of the ferry dock. Teo asks to cross tonight.")
CROSSING = ("an axe", "Maud climbs over the stern and cuts the branches away. The ferry clears the weir.")
ENDING = ("rings the bell", "A line of cars waits for the ferry. Maud rings the bell while Ansel plays.")


def test_the_writer_reads_the_whole_story_as_prose_and_the_plot_keeps_its_order(ferry):
    script, writer = ferry.read_text(), Reciter(ENDING, CROSSING, OPENING)
    summary = Summarizer(writer).summary(script)
    read = " ".join(writer.inputs)
    assert (summary.strategy, len(writer.inputs) > 2) == ("plot", True)
    assert 'Teo tells Maud, "Please. I have to cross tonight."' in read
    assert not any(word.isupper() and len(word) > 3 for word in read.split())
    assert summary.text.index("chains") < summary.text.index("stern") < summary.text.index("bell")
    assert all(script[span.start : span.end] == span.text for span in summary.read)


def test_what_the_user_leaves_out_is_not_read(ferry):
    writer = Reciter(OPENING, extraction=Extraction("heuristic", speeches=0), loading=Loading(keep="heuristic"))
    Summarizer(writer).summary(ferry.read_text())
    assert writer.inputs
    assert '"' not in " ".join(writer.inputs)


@pytest.mark.parametrize("words", [24, 40])
def test_a_short_plot_keeps_its_opening_and_its_ending(ferry, words):
    text = Summarizer(Reciter(OPENING, CROSSING, ENDING)).summarize(ferry.read_text(), words=words)
    assert count_words(text) <= words
    assert "chains the gate" in text
    assert text.endswith("while Ansel plays.")


def test_each_character_is_introduced_once(tmp_path):
    (tmp_path / "a.fountain").write_text(
        "INT. MILL - DAY\n\nORLA LUND, 30, a village doctor, comes in.\n\nORLA\nHello.\n\nMRS LUND\nGo.\n"
    )
    cast = cast_of(screenplay_of(read_screenplay_lines(tmp_path / "a.fountain")))
    assert introduced(["Mrs Lund sees Orla.", "Orla Lund leaves."], cast) == [
        "Mrs Lund sees Orla Lund, a village doctor.",
        "Orla leaves.",
    ]
    assert introduced(["Orla's boat sinks.", "Orla swims."], cast) == ["Orla Lund's boat sinks.", "Orla swims."]


def test_an_invented_event_goes_and_each_sentence_cites_its_scenes(ferry):
    writer = Reciter(OPENING, ("an axe", "Teo shoots Maud and steals a helicopter."), ENDING)
    summary = Summarizer(writer).summary(ferry.read_text(), repair=True, cite=True)
    assert "helicopter" not in summary.text
    first, *_, last = summary.to_json()["sentences"]
    assert {"number": 1, "heading": "EXT. FERRY DOCK - NIGHT", "label": "1"} in first["scenes"]
    assert {"number": 6, "heading": "EXT. FERRY DOCK - DAY", "label": "6"} in last["scenes"]
