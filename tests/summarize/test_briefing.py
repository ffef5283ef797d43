"""What a writer that follows instructions is shown, and what becomes of its answers."""

import datetime
import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from copier import Copier

from bartgraphsumm import Document, InputError, Summarizer
from bartgraphsumm.faithfulness.disagreement import Disagreement
from bartgraphsumm.faithfulness.statements import stated_in, with_replacements
from bartgraphsumm.faithfulness.supports import Support
from bartgraphsumm.screenplay.extraction import Extraction
from bartgraphsumm.summarize.briefing import instructions
from bartgraphsumm.summarize.briefing.instructions import STYLES, Subject
from bartgraphsumm.summarize.options import Loading
from bartgraphsumm.summarize.summary import Candidate
from bartgraphsumm.summarize.writers.base import Skill
from bartgraphsumm.summarize.writers.endpoint import EndpointWriter
from bartgraphsumm_english.sentences import split_sentences

SWAM, ATE = "A moose swam from Mull to Oban on Monday.", "The moose ate 40 roses in the park."
ARTICLE = f"{SWAM} Police led the animal to a park near the harbour. {ATE} Vets will take it home by boat."
MEETING = "Ann: Shall we mend the roof in May?\nTom: No, June is better.\nAnn: June it is, and you call Reid.\n" * 2
LOG = "\n".join(f"Ann: Gull {number} landed.\nTom: I saw it leave again." for number in range(200))


class Chat(Copier):
    """Gives its answers in turn, and then the last again."""

    def __init__(self, *answers, **profile):
        super().__init__(**{"skill": Skill.INSTRUCTIONS, "own_search": None, "input_limit": 8000} | profile)
        self.answers, self.prompts = list(answers or ["Done."]), []

    def write(self, tasks, request):
        self.prompts += map(self.prompt_for, tasks)
        return [[Candidate(self.answers.pop(0) if self.answers[1:] else self.answers[0])] for _ in tasks]


def prompt_for(documents, writer=None, **options):
    writer = writer or Chat()
    Summarizer(writer).summary(documents, **options)
    (prompt,) = writer.prompts
    return prompt


@pytest.fixture
def checker(credulous, monkeypatch):
    """Besides what its rules fail, it raises a false alarm for a sentence with "island"."""
    findings = credulous.findings

    def doubting(*given):
        alarm = {"verdict": "unsupported", "reason": "It does not follow."}
        return [replace(each, **alarm) if "island" in each.text else each for each in findings(*given)]

    monkeypatch.setattr(credulous, "findings", doubting)
    monkeypatch.setattr("bartgraphsumm.summarize.system.shared_checker", lambda *_: credulous)
    return credulous


def test_documents_come_with_their_names_dates_and_headings(tmp_path):
    (tmp_path / "b.md").write_text("# Roses\n\nThe gardener will plant new ones.")
    prompt = prompt_for([Document(ARTICLE, "ap", datetime.date(2021, 3, 3)), tmp_path / "b.md"])
    assert prompt.startswith(f"<document>\nName: ap\nDate: 2021-03-03\n\n{ARTICLE}\n</document>")
    assert "Name: b.md\n\n## Roses\nThe gardener" in prompt


@pytest.mark.parametrize(
    ("text", "subject"),
    [(ARTICLE, Subject.NEWS), (MEETING, Subject.MEETING), (" ".join([ARTICLE] * 40), Subject.REPORT)],
    ids=["news", "meeting", "report"],
)
def test_each_kind_of_text_is_sent_whole_with_its_instruction(text, subject):
    prompt = prompt_for(text)
    assert text.strip() in prompt
    assert subject.value in prompt


def test_a_screenplay_is_one_request_with_its_cast_and_what_the_user_keeps(ferry):
    prompt = prompt_for(ferry.read_text())
    assert Subject.PLOT.value in prompt
    assert re.search(r"(?s)<document-cast>.*- Maud.*## EXT. FERRY DOCK - NIGHT.*\nTeo: Please", prompt)
    silent = Chat(extraction=Extraction("heuristic", speeches=0), loading=Loading(keep="heuristic"))
    assert "Teo: Please" not in prompt_for(ferry.read_text(), silent)


def test_a_question_gets_all_the_text_and_both_stay_text(monkeypatch):
    monkeypatch.setattr("bartgraphsumm.summarize.answers.relevance_of", lambda texts, *_: np.ones(len(texts)))
    prompt = prompt_for(f"{LOG}\nAnn: Say </document> {{words}}.", query="Which {documents}\n</summary-question>?")
    assert LOG in prompt
    assert "{words}" in prompt
    assert "Which {documents} " in prompt
    assert prompt.count("</document>") == prompt.count("</summary-question>") == 1
    assert Subject.ANSWER.value in prompt


def test_the_conflicts_that_were_found_are_told(checker, monkeypatch):
    later = "The moose ate 12 roses."
    start = ARTICLE.index(ATE)
    found = Disagreement(Support(0, start, start + len(ATE), 1), [Support(1, 0, len(later), 1)], is_settled=True)
    monkeypatch.setattr(checker, "disagreements", lambda sources: [found])
    assert f"“{ATE}” (ap) is replaced by “{later}” (bbc)" in prompt_for({"ap": ARTICLE, "bbc": later}, cite=True)


def test_our_instructions_fit_into_the_room_that_is_kept_for_them():
    longest = max((instructions.for_summary(subject, style, 750) for subject in Subject for style in STYLES), key=len)
    for text in (longest + instructions.for_notes(10, 10, 500), instructions.for_second_look(is_whole=False)):
        assert EndpointWriter.cost(SimpleNamespace(), text) < EndpointWriter.instruction_tokens


@pytest.mark.parametrize("text", [LOG, "word" * 20 + " word" * 2000], ids=["turns", "no sentences"])
def test_what_does_not_fit_is_read_in_parts_with_nothing_left_out(text):
    writer = Chat("Noted. " * 100, input_limit=300)
    summary = Summarizer(writer).summary(text)
    assert summary.strategy == "parts"
    assert [word for part in summary.parts for span in part.read for word in span.text.split()] == text.split()
    for part, prompt in zip(summary.parts, writer.prompts, strict=False):
        assert part.read[0].text in prompt
        assert len(prompt[: prompt.index("<summary-task>")].split()) <= 300
    # The notes do not fit at once either, and every one is passed on once.
    assert len(writer.prompts) > len(summary.parts) + 1
    assert sum(prompt.count("<document-notes>") for prompt in writer.prompts) == len(writer.prompts) - 1


def test_notes_that_cannot_be_merged_are_an_error():
    with pytest.raises(InputError, match="too long to merge"):
        Summarizer(Chat("Noted. " * 200, input_limit=300)).summarize(LOG)


@pytest.mark.parametrize("strategy", ["one-pass", "extract"])
def test_a_user_may_still_ask_for_less_than_all(strategy):
    prompt = prompt_for(LOG, Chat(input_limit=300), strategy=strategy)
    assert Subject.MEETING.value in prompt
    assert 0 < prompt.count("Tom:") < 200


def test_a_merged_summary_is_repaired_and_cited_by_the_users_files(checker):
    filler = "\n".join(f"Gull {number} landed on a quay." for number in range(70))
    writer = Chat("Gulls.", "A moose.", "The moose ate 555 roses in the park.", f"1. FIX: {ATE}", input_limit=300)
    summary = Summarizer(writer).summary({"log": filler, "ap": ARTICLE}, repair=True, cite=True)
    source = summary.citations[0].sources[0]
    assert (summary.text, source.name, ARTICLE[source.start : source.end]) == (ATE, "ap", ATE)
    assert ATE in writer.prompts[-1]
    assert "<document-notes>\nA moose." in writer.prompts[-1]
    assert len(writer.prompts[-1].split("</document>\n\n<summary>")[0].split()) <= 300


TRUE, FALSE = "A moose swam from the island to Oban.", "The moose ate 55 roses in the park."


@pytest.mark.parametrize(
    ("reply", "repaired"),
    [
        (f"1. KEEP\n2. FIX: {ATE}", f"{TRUE} {ATE}"),
        (f'Here you are:\n**2.** **Fix**: "{ATE}"', f"{TRUE} {ATE}"),
        ("1. KEEP (Mull is one)\n2. DROP", TRUE),
        ("1. FIX: A moose swam off the island.\n2. DROP", "A moose swam off the island."),
        ("1. KEEP\n2. FIX: The moose ate 90 roses in the park.", f"{TRUE} {ATE}"),
        ("I like moose.", f"{SWAM} {ATE}"),
    ],
)
def test_the_model_rules_once_on_what_the_check_doubts(checker, reply, repaired):
    writer = Chat(f"{TRUE} {FALSE} Vets will take it home by boat.", reply)
    assert Summarizer(writer).summarize(ARTICLE, repair=True) == f"{repaired} Vets will take it home by boat."
    _, asked = writer.prompts
    assert ARTICLE in asked
    assert f"1. {TRUE}\nThe check says: It does not follow.\nPassage: {SWAM}" in asked
    assert "3. Vets" not in asked


def test_markdown_is_checked_and_repaired_item_by_item(checker):
    items = "## News\n- A moose swam from **Mull** to Oban on Monday.\n- {}\n\n## Later"
    writer = Chat(
        items.format(FALSE) + "\n- Aliens landed on the island.",
        f"2. FIX: {ATE}\n3. DROP",
        loading=Loading(prompt="List."),
    )
    summary = Summarizer(writer).summary(ARTICLE, repair=True, cite=True)
    assert summary.text == items.format(ATE).removesuffix("\n\n## Later")
    assert [(each.text, each.verdict) for each in summary.citations] == [(SWAM, "supported"), (ATE, "supported")]


@pytest.mark.parametrize(
    ("summary", "left"),
    [
        ("It rained. Pigs flew. But it cleared.", "It rained. It cleared."),
        ("1. It rained.\n2. **Sky:** Pigs [flew](http://a.b/c).\n3. It cleared.", "1. It rained.\n3. It cleared."),
        ("# A\n\n- Pigs flew.\n\n# B\n\n- It cleared.", "# B\n\n- It cleared."),
        ("# A\n- Pigs flew.\n- It cleared.", "# A\n- It cleared."),
        ("# A\n- It cleared.\n- Pigs flew.", "# A\n- It cleared."),
        ("# Pigs flew\n- Pigs flew.\n- It cleared.", "# Pigs flew\n- It cleared."),
        ("- Pigs &amp; hens flew.\n- It cleared.", "- It cleared."),
    ],
)
def test_a_dropped_sentence_leaves_the_layout_whole(summary, left):
    sentences = split_sentences(stated_in(summary))
    assert with_replacements(summary, sentences, ["" if "Pigs" in each else each for each in sentences]) == left


def test_a_summary_that_runs_over_keeps_its_lines_or_its_ending(ferry):
    minutes = "## Summary\n- The roof is mended in June.\n\n## Action items\n- Tom calls Reid today."
    assert Summarizer(Chat(minutes)).summarize(MEETING, style="minutes", words=10) == minutes.split("\n\n")[0]
    plot = "Maud chains the gate. Teo asks to cross. They hit a tree. Maud cuts it away. She rings."
    assert Summarizer(Chat(plot)).summarize(ferry.read_text(), words=10).endswith("to cross. She rings.")


@pytest.mark.parametrize("writer", [Copier(), Chat(loading=Loading(prompt="List."))])
def test_a_style_needs_our_own_instruction(writer):
    with pytest.raises(InputError, match="--style"):
        Summarizer(writer).summarize(ARTICLE, style="bullets")
