"""What is no part of the story stays out of it, and only people speak."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from bartgraphsumm.screenplay.formats import fountain_lines
from bartgraphsumm.screenplay.highlights import Highlights
from bartgraphsumm.screenplay.lines import label_lines
from bartgraphsumm.screenplay.script import Element, parse_screenplay, screenplay_of
from bartgraphsumm.screenplay.story import Story
from bartgraphsumm.summarize.plots.sequences import sequences_of

FOUNTAIN = (
    "INT. MILL - DAY\n\nIda lifts a sack.\n\nIDA\nIt is wet.\n\nEXT. POND - NIGHT\n\nRafe waits.\n\nRAFE\nCome out.\n"
)
TYPED = """INT. MILL - DAY

Ida lifts a sack.

                    IDA
          It is wet.

EXT. POND - NIGHT

Rafe waits.

                    RAFE
          Come out.
"""
STORY = (
    Element("scene", "INT. MILL - DAY"),
    Element("action", "Ida lifts a sack."),
    Element("speech", "It is wet.", "IDA"),
    Element("scene", "EXT. POND - NIGHT"),
    Element("action", "Rafe waits."),
    Element("speech", "Come out.", "RAFE"),
)
TITLE_PAGES = [
    "Title: Wet Flour\nAuthor: Una Marr\nContact:\n    3 Weir Lane\n\n",
    "Title: Wet Flour\n\nCredit: by\n\nDraft date: 1 May\n\n",
    "            WET FLOUR\n\n            Written by\n\n            Una Marr\n\n3 Weir Lane\nHolm HM2 4QT\n\n",
    "          WET FLOUR\n\n              by\n\n          UNA MARR\n\nSecond Draft\nu@example.org\n\nFADE IN:\n\n",
    "            WET FLOUR\n\n            Una Marr\n\n",
]
AS_PEOPLE_TYPE = {
    "no blank under a heading": FOUNTAIN.replace("DAY\n\n", "DAY\n").replace("NIGHT\n\n", "NIGHT\n"),
    "no blank above a heading": FOUNTAIN.replace("\n\nEXT", "\nEXT"),
    "spaces on blank lines": FOUNTAIN.replace("\n\n", "\n    \n"),
    "two spaces on blank lines": FOUNTAIN.replace("\n\n", "\n  \n"),
    "tabs on blank lines": FOUNTAIN.replace("\n\n", "\n\t\n"),
    "a comment above the title page": "/* template */\n\n" + TITLE_PAGES[0] + FOUNTAIN,
    "a note above the title page": "[[check the date]]\n" + TITLE_PAGES[0] + FOUNTAIN,
    "synopses and sections": "# Act one\n"
    + FOUNTAIN.replace("sack.\n", "sack.\n= She lies.\n\n= He knows.\n\n## Pond\n"),
    "notes": FOUNTAIN.replace("IDA\n", "[[louder\nhere]]\nIDA\n").replace("waits.", "waits.[[why?]]"),
    "lyrics": FOUNTAIN.replace("Come out", "~Come out"),
}


@pytest.mark.parametrize("habit", AS_PEOPLE_TYPE)
def test_fountain_as_people_type_it_gives_the_same_story_with_its_own_line_numbers(habit):
    text = AS_PEOPLE_TYPE[habit]
    lines = fountain_lines(text)
    assert screenplay_of(lines) == STORY
    assert all(line.text in text.split("\n")[line.line - 1] for line in lines)


@pytest.mark.parametrize("page", TITLE_PAGES)
def test_a_title_page_is_left_out(page):
    assert screenplay_of(fountain_lines(page + FOUNTAIN)) == STORY
    assert screenplay_of(label_lines(page + TYPED)) == STORY


@pytest.mark.parametrize("page", ["", *TITLE_PAGES[:3]])
@pytest.mark.parametrize("opening", ["A wheel turns.", "Flour is carried by cart.", "By noon the pond is dry."])
def test_a_story_that_opens_before_its_first_heading_is_kept(page, opening):
    expected = (Element("action", opening), *STORY)
    assert screenplay_of(fountain_lines(f"{page}{opening}\n\n{FOUNTAIN}")) == expected
    assert screenplay_of(label_lines(f"{page}{opening}\n\n{TYPED}")) == expected


@pytest.mark.parametrize("line", ["SUPER: HOLM", "TITLE CARD", "SUPERIMPOSE:", "CLOSE ON IDA", "RAFE'S POV", "MONTAGE"])
def test_a_title_card_or_a_shot_does_not_speak(line):
    for lines in (
        fountain_lines(f"{FOUNTAIN}\n{line}\nTen years on.\n"),
        label_lines(f"{TYPED}\n{line}\nTen years on.\n"),
    ):
        assert [each.kind for each in lines[-2:]] == ["action", "action"]


def test_a_title_card_that_is_set_like_a_speech_is_action():
    card = f'{TYPED}\n                    SUPER:\n          "Ten years on"\n'
    assert screenplay_of(label_lines(card)) == (*STORY, Element("action", 'SUPER: "Ten years on"'))


def test_a_sentences_first_word_on_a_line_of_its_own_does_not_speak():
    lines = label_lines(f"{TYPED}\n                    A\n          heron lands on the pond.\n")
    assert "character" not in [each.kind for each in lines[-2:]]


def test_a_name_at_the_actions_margin_is_a_shots_subject():
    assert [each.kind for each in label_lines(f"{TYPED}\nIDA\n\njumps into the pond.\n")[-2:]] == ["action", "action"]


def test_an_essay_that_quotes_two_scenes_is_no_screenplay():
    paragraph = "The mill stands for all that the village has lost. " * 20 + "\n\n"
    assert parse_screenplay(TYPED) == STORY
    assert parse_screenplay(paragraph * 4 + TYPED + "\n" + paragraph * 4) is None


def test_two_spaces_keep_a_speech_going():
    assert screenplay_of(fountain_lines(FOUNTAIN + "  \nI said out.\n"))[-1].text == "Come out. I said out."


PIECES = [*FOUNTAIN.split("\n"), "  ", "14.", "A & B", "...", "(softly)", "Title:", "[[", "/*", "we SEE", "@", "É", "="]


@seed(1)
@settings(max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.integers(1, 5))
def test_any_script_has_sequences_that_hold_each_statement_once(pieces, count):
    for parse in (fountain_lines, label_lines):
        story = Story(screenplay_of(parse("\n".join(pieces))))
        sequences = sequences_of(Highlights(story), count)
        assert [number for sequence in sequences for number in sequence] == list(range(len(story.statements)))
        assert len(sequences) <= count
