"""Reports and transcripts, made of invented words so that each sentence shows where it came from."""

import random
import re

import pytest
from copier import Copier
from support import numbered

from bartgraphsumm import Summarizer
from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.selection.baselines import extract
from bartgraphsumm.selection.manners import is_long
from bartgraphsumm.selection.salience import Selector
from bartgraphsumm.selection.sentences import sentences_of
from bartgraphsumm.summarize.options import Request
from bartgraphsumm.summarize.strategies.choice import plan_for
from bartgraphsumm.summarize.writers.base import Skill
from bartgraphsumm_english.sentences import split_sentences
from bartgraphsumm_english.words import count_words, leading_sentences

OPENING = "The harbour board asked for a survey of every quay after the storm of last winter."
CONCLUSION = "We recommend that the old swing bridge be closed before June."


def finding(number):
    draw = random.Random(number)
    words = ["".join(draw.choice("bdfgklmnpt") + draw.choice("aeiou") for _ in range(3)) for _ in range(9)]
    return "At quay {} the {} {} showed {} {} under the {} and a {} {} beside its {} {}.".format(number, *words)


def body(sentences=200):
    return "\n\n".join(" ".join(map(finding, range(first, first + 5))) for first in range(0, sentences, 5))


def fifths_in(summary):
    return {int(number) // 40 for number in re.findall(r"quay (\d+)", summary) if int(number) < 200}


REPORT = f"Survey of the quays\n\n{OPENING}\n\n{body()}\n\n7. Conclusions\n\n{CONCLUSION}"
APPENDIX = "\n\nAppendix A\n\n" + " ".join(map(finding, range(900, 960)))


class Opener(Copier):
    """Like a model of news, it tells only how its input starts."""

    def write(self, tasks, request):
        for task in tasks:
            self.answer = " ".join(leading_sentences(split_sentences(task.input.content), task.words))
            yield from super().write([task], request)


@pytest.mark.parametrize("back_matter", ["", APPENDIX], ids=["plain", "appendix"])
def test_an_extract_has_the_opening_every_part_and_the_conclusion(back_matter):
    summary = extract([REPORT + back_matter], "salient", 250)
    assert summary.startswith((OPENING, "At quay 0 ", "At quay 1 "))
    assert fifths_in(summary) == set(range(5))
    assert CONCLUSION in summary
    assert not re.search(r"quay 9\d\d", summary)


@pytest.mark.parametrize(
    "ending",
    [
        "Recommendations\n\nThe swing bridge should be closed.",
        "CHAPTER 9: SUMMARY AND OUTLOOK\n\nThis report finds the swing bridge unsafe.",
        "Conclusion\n\nThat swing bridge has to be closed at once.",
        f"In conclusion, the swing bridge must be closed.\n\n{finding(300)}",
        f"It is recommended that the swing bridge be closed.\n\nReferences\n\n{finding(300)}",
    ],
)
@pytest.mark.parametrize("words", [60, 250])
def test_a_conclusion_is_known_by_its_heading_or_its_words(ending, words):
    summary = extract([f"{body()}\n\n{ending}"], "salient", words)
    assert "swing bridge" in summary
    assert count_words(summary) <= words


@pytest.mark.parametrize("label", ["{}: ", "[00:12:05] {}: ", "{} (chair): ", "{} (01:02): ", "{} 0:12\n", "{}:\n"])
def test_a_transcripts_sentences_name_their_speakers(label):
    turns = [f"{finding(number)} {finding(number + 1)}" for number in range(0, 200, 2)]
    turns.append("Thank you. So we agreed to close the swing bridge in June.")
    text = "\n".join(label.format(("Ann Reid", "Speaker 2")[n % 2]) + turn for n, turn in enumerate(turns))
    summary = extract([text], "salient", 250)
    assert summary.endswith("Ann Reid: So we agreed to close the swing bridge in June.")
    assert fifths_in(summary) == set(range(5))
    said = re.findall(r"(Ann Reid|Speaker 2): At quay (\d+)", summary)
    assert len(said) == summary.count("At quay")
    assert all((speaker == "Ann Reid") == (int(number) % 4 < 2) for speaker, number in said)


def test_a_narrators_line_is_given_to_no_speaker():
    text = "Ann Reid: The tower leans to the west.\nEngineers have measured it for years.\n" * 6
    assert [each.frame.speaker for each in sentences_of(numbered(text))][:2] == ["Ann Reid", ""]


def test_speech_without_full_stops_is_covered_too():
    assert len(fifths_in(extract([" ".join(body().lower().replace(".", "").split())], "salient", 250))) >= 4


def test_a_long_article_among_others_is_still_news():
    assert is_long(numbered(body(100)))
    assert not is_long(numbered(body(100), OPENING))
    assert is_long(numbered(body(300), OPENING))


@pytest.mark.parametrize("profile", [{}, {"skill": Skill.OTHER, "own_search": None, "input_limit": 512}])
@pytest.mark.parametrize("words", [90, 260])
def test_a_writer_that_tells_only_its_inputs_start_still_gets_to_the_end(profile, words):
    summary = Summarizer(Opener(**profile)).summarize(REPORT, words=words)
    assert {0, 4} <= fifths_in(summary) or (0 in fifths_in(summary) and CONCLUSION in summary)
    assert count_words(summary) <= words


def test_the_default_plan_leaves_room_for_the_conclusion_and_what_the_writer_passed_over():
    writer = Opener(skill=Skill.EXTRACTS, is_repaired=True, input_limit=600)
    plan = plan_for(Cluster.of_texts("1", (REPORT,)), writer, Request())
    (task,) = plan.tasks
    written = plan.join([task.input.content])
    told = [each.place for each in plan.excerpts if each.text in written]
    added = " ".join(each.text for each in plan.additions(told, plan.complete_to - count_words(written)))
    assert CONCLUSION in added
    assert fifths_in(written + added) == set(range(5))


def test_a_summary_that_has_the_last_lines_is_still_given_the_conclusion():
    told = [each.place for each in sentences_of(numbered(REPORT)) if "quay 199" in each.text]
    assert CONCLUSION in [each.text for each in Selector(numbered(REPORT)).untold(told, 40)]


@pytest.mark.parametrize(("profile", "options"), [({"skill": Skill.OPENINGS}, {}), ({}, {"strategy": "one-pass"})])
def test_one_pass_says_how_much_it_leaves_unread(profile, options, caplog):
    Summarizer(Copier(**profile)).summarize(REPORT, **options)
    words = count_words(REPORT)
    assert f"{words - 1024:,} of its {words:,} words go unread; --strategy parts" in caplog.text


def test_a_baseline_that_takes_the_opening_says_so_and_one_that_covers_does_not(cli, tmp_path):
    (tmp_path / "report.txt").write_text(REPORT)
    assert "go unread; --method salient" in cli("summarize", tmp_path / "report.txt", "--method", "lead").stderr
    assert "unread" not in cli("summarize", tmp_path / "report.txt", "--method", "salient").stderr
