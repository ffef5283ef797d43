"""Markdown loses its markup and nothing else."""

import pytest

from bartgraphsumm.corpus.documents import read_content
from bartgraphsumm.runtime.errors import InputError


@pytest.fixture
def read(tmp_path):
    def read(markdown):
        (tmp_path / "a.md").write_text(markdown, encoding="utf-8")
        return read_content(tmp_path / "a.md").documents[0]

    return read


def nested_list(depth):
    return "".join(f"{'  ' * level}- Level {level}.\n" for level in range(depth))


@pytest.mark.parametrize(
    "prose",
    [
        "It is 5*3 or 4*2, and 2**3 or 4**2.",
        "Set a_b_c if x < 5 and y > 3, or a <b and c> d.",
        "It takes ~5 to ~10 days.",
        ">65 years is too old.",
        "-5 degrees was the low.",
        "[Ann]: Yes.",
        "It matches ^[a-z]+ only.",
    ],
)
def test_signs_in_prose_are_no_markup(read, prose):
    assert read(prose).text == prose


@pytest.mark.parametrize(
    ("markdown", "text", "aside"),
    [
        ("It is ~~45%~~60%.", "It is 60%.", [("45%", "struck out")]),
        ("It is ~shut~ open.", "It is open.", [("shut", "struck out")]),
        ("It is {--not --}{++now ++}{~~shut~>open~~}.", "It is now open.", [("not shut", "struck out")]),
        ("It is open.{>>Is it?<<}\n\n<!-- Shut. -->", "It is open.", [("Is it?", "comment"), ("Shut.", "comment")]),
        ("Type `~~a~~`.[^1]\n\n[^1]: Twice.", "Type ~~a~~.", [("Twice.", "footnote")]),
        ("---\nby: Ann\n---\nRun it.\n\n```\ngo\n```", "Run it.", [("by: Ann", "front matter"), ("go", "code")]),
        ("- [x] ~~Paint.~~\n\nIt is open.", "It is open.", [("[x] Paint.", "struck out")]),
    ],
)
def test_what_is_not_the_text_is_set_aside_with_a_reason(read, markdown, text, aside):
    document = read(markdown)
    assert document.body.text == text
    assert " ".join(block.text for block in document.blocks if block.reason) == " ".join(words for words, _ in aside)
    assert {block.reason for block in document.blocks} == {"", *(reason for _, reason in aside)}


def test_tasks_keep_their_ticks_and_depths(read):
    document = read("- [ ] Lifts.\n  - [X] Doors.\n- [-] Roof.\n\n1. [x] Pier.\n\n[ ] Gate.\n[x] Wall.\n")
    assert [(block.text, block.is_ticked, block.depth) for block in document.blocks] == [
        ("[ ] Lifts.", False, 0),
        ("[X] Doors.", True, 1),
        ("[ ] Roof.", False, 0),
        ("1. [x] Pier.", True, 0),
        ("[ ] Gate.", False, 0),
        ("[x] Wall.", True, 0),
    ]


def test_a_highlight_loses_its_signs_and_a_box_needs_no_space_before_it(read):
    assert read("It is ==very== late if a == b.\n-[ ] Lifts.").text == "It is very late if a == b.\n[ ] Lifts."


def test_a_row_keeps_its_tick_and_its_spare_cells(read):
    rows = read("| Task | Done |\n|-|-|\n| Lifts | [ ] |\n| Roof | no | in May |").blocks[1:]
    assert [(row.text, row.is_ticked) for row in rows] == [("Lifts | [ ]", False), ("Roof | no | in May", None)]


@pytest.mark.parametrize(
    ("typed", "shown"), [("1. 2. 5.", "1. 2. 5."), ("1. 1. 1.", "1. 2. 3."), ("4) 5) 6)", "4) 5) 6)")]
)
def test_items_keep_the_numbers_by_which_they_are_cited(read, typed, shown):
    document = read("".join(f"{number} A clause.\n" for number in typed.split()))
    assert [block.marker for block in document.blocks] == shown.split()


@pytest.mark.parametrize("turn", ["**{}:** {}\n", "**{}**: {}\n\n", "**{}:**{}\n", "- **{}:** {}\n", "> {}: {}\n"])
def test_a_transcript_keeps_each_turn_with_its_speaker(read, turn):
    turns = [("Ann", "I will pay"), ("bob", "I will not."), ("Ann", "Then we vote.")]
    document = read("".join(turn.format(*each) for each in turns))
    assert [(block.speaker, block.words) for block in document.blocks] == turns


@pytest.mark.parametrize(
    "wrapped",
    [
        "**Ann Lee:** It was below 17 kg\nthis winter. One thing is clear about the roof: it is\nnot safe.",
        "**Ann Lee:** It was low. One thing is clear\nabout the roof at\nOrrin: it is not safe.",
        "**Ann Lee:** It was low. One thing is clear about the roof at\n**Orrin:** it is not safe.",
        "Nobody may open the gate that has the sign which says\n**Danger:** High Voltage, unless the power is off.",
        "- Ring the\n  Orrin office about the roof that was mended last year by\n  Ann Lee, who knows\n  its history",
        "- [x] It was low.\n  One thing is clear about the wall at the old mill:\n  it is not safe.",
    ],
)
def test_a_colon_or_a_capital_in_a_wrapped_sentence_starts_no_block(read, wrapped):
    assert len(read(wrapped).blocks) == 1


@pytest.mark.parametrize(
    "lines", [["The budget is 40", "50 came", "Nobody paid"], ["the tap leaks", "rent is not due"]]
)
def test_each_line_of_a_note_without_full_stops_is_a_block(read, lines):
    assert [block.text for block in read("\n".join(lines)).blocks] == lines


def test_each_field_with_a_bold_label_keeps_its_line(read):
    lines = [
        "Minutes of the meeting of the harbour board",
        "**Chair:** The head of the finance committee",
        "**Pay:** no",
    ]
    assert [block.text for block in read("\n".join(lines)).blocks] == [line.replace("*", "") for line in lines]


def test_a_tag_that_is_wrapped_still_hides_its_words(read):
    document = read("One thing is clear about <span\nhidden>never</span> the roof at Orrin: it is not safe.")
    assert document.body.text == "One thing is clear about the roof at Orrin: it is not safe."


def test_a_wrapped_turn_ends_where_the_next_speaker_starts(read):
    document = read("Ann Lee: Shall we sell the\nboathouse\nbob: no I will pay\nAnn Lee: good\nbob: fine\n")
    assert [block.speaker for block in document.blocks] == ["Ann Lee", "bob"] * 2


def test_names_that_head_their_words_are_speakers_and_other_headings_are_not(read):
    turns = "### Ann Lee\n\nI will pay.\n\n### Dov Hallam\n\nI will not.\n\n" * 2
    assert [block.speaker for block in read(turns).blocks if block.words] == ["Ann Lee", "Dov Hallam"] * 2
    sections = "### Example\n\nYou call it once.\n\n### Returns\n\nIt gives you a list.\n\n" * 3
    assert not any(block.speaker for block in read(sections).blocks)


def test_a_deep_list_or_quotation_is_read_to_its_end(read):
    assert read(nested_list(100) + "\nThe end.").text.endswith("Level 98.\nLevel 99.\nThe end.")
    assert read(">" * 100 + " Deep.\n\nThe end.").text == "Deep.\nThe end."


def test_a_list_past_the_deepest_level_is_refused_with_its_line(read):
    with pytest.raises(InputError, match=r"a\.md:101: .* nested more than 100 deep"):
        read(nested_list(101))


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ('!!! warning "Do not"\n\n    Open the valve.', "Do not\nOpen the valve."),
        (":::warning[Late fees]\nThey are kept.\n:::", "Late fees\nThey are kept."),
        ("> [!note] Closed\n> It is unsafe. ^ab12cd\n\n![[pier.png]]", "Closed\nIt is unsafe."),
        ("import Tabs from '@theme/Tabs';\n\nIt is open. {/* Shut. */}", "It is open."),
        ('[Not]{.underline} due.![](a.png){width="6in" height="3in"}', "Not due."),
        ("It is **not **due, and **60** is.", "It is not due, and 60 is."),
        ("<aside>\nIt is **60**.^[It was 45.]\n\n</aside>", "It is 60."),
        ("It is \x1b[32mopen\x1b[0m.", "It is open."),
        ("##Fees\n\n#1 is the roof.", "Fees\n#1 is the roof."),
        ("- :white_check_mark: Roof\n- :x: Door", "☑ Roof\n☐ Door"),
        ("```text\nWe will not renew.\n```\n\n```sh\necho Go.\n```", "We will not renew."),
    ],
)
def test_the_marks_of_other_dialects_go_and_their_words_stay(read, markdown, text):
    assert read(markdown).body.text == text


@pytest.mark.parametrize("step", [" " * 6, " " * 8, "\t\t"])
def test_items_that_are_indented_too_far_are_still_items(read, step):
    def items(step):
        levels = enumerate((0, 1, 2, 2, 1, 0))
        text = "".join(f"{step * level}- [ ] Point {number}\n" for number, level in levels)
        return [(block.text, block.depth, block.is_ticked) for block in read(text).blocks]

    assert items(step) == items("  ")
