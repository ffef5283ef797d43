"""The default's outlines of films, meetings and reports."""

import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bartgraphsumm import Summarizer, cite
from bartgraphsumm.moments.lines import Genre, Line, Lines
from bartgraphsumm.moments.skimming import skim
from bartgraphsumm.screenplay.script import parse_screenplay
from bartgraphsumm.screenplay.script_text import ScriptText
from bartgraphsumm.screenplay.story import Story
from bartgraphsumm.summarize.options import Loading
from bartgraphsumm.summarize.outlines.documents import lines_of
from bartgraphsumm.summarize.outlines.films import film_outline
from bartgraphsumm.summarize.outlines.records import record_outline
from bartgraphsumm.summarize.writers.default import DefaultWriter
from bartgraphsumm_english.blocks import Block
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.words import count_words

TURNS = [
    ("Ann Reid", "Morning, all. Can you hear me? My cat is on the keyboard again."),
    ("Tom Lee", "Loud and clear. Did you see the match last night? What a goal that was."),
    ("Ann Reid", "I missed it. Okay, we are here to sort out the boathouse roof before the regatta."),
    ("Eva Moss", "It leaks in three places now, and the water is getting into the oars."),
    ("Tom Lee", "I had a look on Sunday. It is pretty grim up there. There is a gull's nest as well."),
    ("Eva Moss", "Maybe we could just patch it with felt?"),
    ("Tom Lee", "Felt would not last the winter. We tried that on the shed, and it came straight off."),
    ("Eva Moss", "Oh, right. Forget that, then. What did the roofers say?"),
    ("Tom Lee", "Slate is nine thousand, and tin is four. The tin is a bit loud in the rain."),
    ("Eva Moss", "I can live with loud. My kids are louder."),
    ("Ann Reid", "Fine, we go with the tin roof. Tom, please book the roofers by Friday."),
    ("Tom Lee", "Will do. By the way, has anyone seen my blue mug? I left it by the kettle."),
    ("Eva Moss", "It is in the dishwasher. I think it has been there since March."),
    ("Ann Reid", "Last thing, the fees. They went up last year, and people grumbled for months."),
    ("Eva Moss", "They did. My neighbour still brings it up whenever I see him."),
    ("Ann Reid", "Then the membership fee stays at eighty pounds this year."),
    ("Eva Moss", "Good. I will email the members about the fee tomorrow."),
    ("Ann Reid", "Lovely. Thanks, everyone. Enjoy the sunshine while it lasts."),
]
REPORT = """# Review of the harbour ferries

## Summary

This review examined why the harbour ferries ran late in the last year. We found that worn engines caused two thirds of
the delays. We recommend that the board replace the engines of both ferries within two years.

## Background

{filler}

## Delays by month

| Month | Late | Cancelled |
|---|---|---|
| May | 41 | 3 |
| June | 52 | 7 |

## Acknowledgements

We thank the crews for their time.
"""


@pytest.fixture(scope="module")
def summarizer():
    writer = DefaultWriter(Loading())
    writer._bart = lambda: pytest.fail("An outline needs no writer")
    return Summarizer(writer)


@pytest.fixture(scope="module")
def meeting():
    return Document.of_blocks(Block.turn(*turn, seconds=20 * at) for at, turn in enumerate(TURNS))


def outline_of_script(text, chosen, words=200, is_whole=False):
    """With worth only in the lines that have one of the `chosen` words."""
    screenplay = parse_screenplay(text, is_wanted=True)
    story = Story(screenplay)
    worth = np.array([float(any(word in line.text for word in chosen)) for line in story.lines.lines])
    return film_outline(story, ScriptText(screenplay), worth, words, is_whole).text


def test_a_film_gets_a_line_for_each_scene_from_its_premise_to_its_ending(summarizer, ferry):
    summary = summarizer.summary(script := ferry.read_text())
    scenes = [int(re.match(r"\[Scene (\d)\] ", line)[1]) for line in summary.text.splitlines() if "[Cast]" not in line]
    assert (summary.strategy, summary.score, scenes) == ("outline", None, sorted(set(scenes)))
    assert (scenes[0], scenes[-1]) == (1, 6)
    assert "hospital" in summary.text
    assert all(script[span.start : span.end] == span.text for span in summary.read)


def test_no_camera_rule_deletes_an_event(summarizer):
    script = (
        "INT. STUDIO - NIGHT\n\nIDA\nRun.\n\nRafe stamps on the camera.\n\nSHOTS crack and Ida dies.\n\n"
        "EXT. LANE - NIGHT\n\nWe lose Rafe as he drowns.\n"
    )
    text = summarizer.summarize(script)
    assert all(event in text for event in ("stamps on the camera", "Ida dies", "he drowns"))


def test_a_speech_keeps_its_speaker_and_shows_its_gaps():
    script = "INT. MILL - DAY #12A#\n\nIDA\nI sold the mill. Nice hat. You must leave.\n\nRAFE\nNo.\n"
    assert outline_of_script(script, ["sold", "leave"]).endswith('Ida tells Rafe, "I sold the mill. … You must leave."')
    assert outline_of_script(script, ["sold"]).endswith('Ida says, "I sold the mill."')


def test_a_pronoun_brings_the_line_that_names_its_owner():
    script = "INT. MILL - DAY\n\nRAFE\nNo.\n\nRafe climbs the wheel. It rains. He falls to his death.\n"
    assert outline_of_script(script, ["death"]) == "[Scene 1] Rafe climbs the wheel. He falls to his death."


def test_a_plot_opens_with_its_cast_as_the_script_introduces_them():
    script = "INT. MILL - DAY\n\nORLA LUND, a village doctor, opens the door.\n\nORLA\nThe miller is dead.\n"
    assert outline_of_script(script, ["dead"], is_whole=True).splitlines()[0] == "[Cast] Orla Lund, a village doctor."


def test_a_meeting_gives_its_decisions_and_tasks_in_order_with_speakers_and_times(summarizer, meeting):
    text = summarizer.summarize(meeting)
    assert (
        "[3:20] Ann Reid: Fine, we go with the tin roof. Tom, please book the roofers by Friday." in text.splitlines()
    )
    assert text.index("stays at eighty pounds") < text.index("[5:20] Eva Moss: I will email the members")
    assert not any(aside in text for aside in ("cat", "match", "mug", "sunshine"))


def test_what_was_decided_is_answered_by_the_decisions(summarizer, meeting):
    summary = summarizer.summary(meeting, query="What was decided?")
    assert summary.addresses_query
    assert [words in summary.text for words in ("tin roof", "eighty pounds", "email")] == [True, True, False]


def test_a_decision_of_a_few_words_brings_what_it_settles():
    turns = [("Ann", "Should the summer fair move to Saturday?"), ("Tom", "Hm."), ("Eva", "Saturday, then.")]
    documents = {0: Document.of_blocks(Block.turn(*each) for each in turns)}
    outline = record_outline(*lines_of(Genre.MEETING, documents), documents, np.array([0, 0, 1.0]), 50)
    assert outline.text == "Ann: Should the summer fair move to Saturday?\nEva: Saturday, then."


@pytest.mark.parametrize(
    ("query", "answer"), [("How much does slate cost?", "nine thousand"), ("Who is the pope?", None)]
)
def test_a_question_gets_its_answer_or_is_said_to_have_none(summarizer, meeting, query, answer):
    summary = summarizer.summary(meeting, query=query)
    assert summary.addresses_query is bool(answer)
    assert answer in summary.text if answer else len(summary.text.splitlines()) <= 2


def test_a_report_gives_its_purpose_finding_and_recommendation_and_no_table(summarizer, tmp_path):
    filler = " ".join(
        f"Timetable {number} lists the crossings of one week from the north pier." for number in range(120)
    )
    (tmp_path / "review.md").write_text(REPORT.format(filler=filler))
    text = summarizer.summarize(tmp_path / "review.md")
    assert re.match(r"This review examined .* We found that worn engines .* We recommend that", text)
    assert not any(words in text for words in ("June", "thank"))


def test_a_label_is_no_claim_and_each_moment_cites_its_own_turn(summarizer, meeting):
    cited = cite(summarizer.summarize(meeting).replace("\n", " "), meeting)
    assert {each.verdict for each in cited} == {"supported"}
    (source,) = (each.sources[0] for each in cited if "tin roof" in each.text)
    assert (source.speaker, source.where) == ("Ann Reid", "3:20")


def test_a_corpus_keeps_one_line_for_each_cluster_and_a_lone_outline_has_many(cli, meeting, tmp_path):
    (tmp_path / "two.jsonl").write_text(2 * (json.dumps({"documents": [meeting.text]}) + "\n"))
    (tmp_path / "one.txt").write_text(meeting.text)
    alone = cli("summarize", tmp_path / "one.txt").stdout.splitlines()
    assert len(alone) > 2
    assert cli("summarize", tmp_path / "two.jsonl").stdout.splitlines() == [" ".join(alone)] * 2


@pytest.mark.parametrize(
    ("said", "given_as"),
    [
        ("Um, we we take the , uh , oak one {vocalsound} .", "We take the oak one."),
        ("Uh-huh, I had had the ER call.", "Uh-huh, I had had the ER call."),
        ("Cut it to 5 mm and ship it to UM.", "Cut it to 5 mm and ship it to UM."),
    ],
)
def test_only_noise_is_dropped_from_a_turn(said, given_as):
    text, _ = lines_of(Genre.MEETING, {0: Document.of_blocks([Block.turn("Ann", said)])})
    assert [line.text for line in text.lines] == [given_as]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 2**16), st.integers(1, 150))
def test_whatever_is_chosen_keeps_to_the_limit_and_to_its_speaker(meeting, seed, words):
    text, sentences = lines_of(Genre.MEETING, {0: meeting})
    worth = np.random.default_rng(seed).random(len(sentences))
    outline = record_outline(text, sentences, {0: meeting}, worth, words).text
    assert count_words(outline) <= words
    _, *parts = re.split(r"(Ann Reid|Tom Lee|Eva Moss): ", re.sub(r"\[[^]]*\]", "", outline))
    for speaker, said in zip(parts[::2], parts[1::2], strict=True):
        own = " ".join(turn for name, turn in TURNS if name == speaker)
        assert all(sentence in own for sentence in re.split(r"(?<=[.?])\s+(?:… )?", said.strip()))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.sampled_from(Genre), st.lists(st.tuples(st.text(max_size=20), st.sampled_from(["", "Ann", "(?"])), max_size=4)
)
def test_any_lines_can_be_skimmed(genre, said):
    logits = skim(Lines(genre, [Line(*each, turn=at) for at, each in enumerate(said)], ["Ann"]))
    assert (len(logits), np.isfinite(logits).all()) == (len(said), True)
