"""The blocks, kind, date and sentences of a plain text."""

import datetime
import textwrap
from itertools import chain
from random import Random

import pytest

from bartgraphsumm_english.blocks import Block, Role
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.kinds import Kind
from bartgraphsumm_english.labels import Label, label_of
from bartgraphsumm_english.layout import with_roles

PROSE = "The harbor board met on Monday and voted to mend the roof of the lighthouse before the winter storms."
TURNS = ["Ann Reid: We start in May.", "Tom: Who pays?"] * 3


def roles_in(*lines):
    return [block.role.value for block in Document("\n".join(lines)).blocks]


@pytest.mark.parametrize(
    ("lines", "roles"),
    [
        (["Repairs", PROSE, "Ann Reid"], ["heading", "paragraph", "paragraph"]),
        (["Home", "Sport", "Harbor", "Repairs", PROSE], ["paragraph", "paragraph", "heading", "heading", "paragraph"]),
        (["## Who pays?", PROSE], ["heading", "paragraph"]),
        (["Repairs", "======="], ["heading", "notice"]),
        (["18", PROSE, "2021", PROSE], ["paragraph", "paragraph", "heading", "paragraph"]),
        (["1. Scope", PROSE], ["heading", "paragraph"]),
        (["To do:", "1. Mend it", "2. Paint it", PROSE], ["paragraph", "item", "item", "paragraph"]),
        (["Year   Boats   Crew", "2020\t14\t52", "| 2021 | 15 | 60 |"], ["table"] * 3),
        ([PROSE, "Advertisement", "The roof in May. (AP Photo/Ann Reid)"], ["paragraph", "notice", "caption"]),
        (["Note: It rained.", PROSE, "Source: The board."], ["paragraph"] * 3),
        ([*TURNS, "They laugh."], [*["turn"] * 6, "paragraph"]),
        (["No.", "On 3 May, Tom wrote:", "> Go?", "Stay."], ["paragraph", "history", "history", "paragraph"]),
        (["No.", "-----Original Message-----", "Go?"], ["paragraph", "history", "history"]),
        (["She read it out.", "> Go at once."], ["paragraph", "paragraph"]),
    ],
)
def test_lines_get_their_roles_by_their_look(lines, roles):
    assert roles_in(*lines) == roles


def test_an_item_has_its_number_and_its_tick():
    blocks = Document("- [x] Mend it\n  12) [ ] Paint it\n• Rest\n☐ Refused").blocks
    assert [(block.marker, block.is_ticked, block.words) for block in blocks] == [
        ("-", True, "[x] Mend it"),
        ("12)", False, "[ ] Paint it"),
        ("•", None, "Rest"),
        ("", False, "☐ Refused"),
    ]


@pytest.mark.parametrize(
    ("label", "speaker", "seconds"),
    [
        ("ANN REID: ", "ANN REID", None),
        ("Émile Roux: ", "Émile Roux", None),
        ("[01:12] Dr. Reid (chair): ", "Dr. Reid", 72),
        ("Speaker 2 (1:00:05): ", "Speaker 2", 3605),
        ("[10:32 AM] Tom: ", "Tom", None),
        ("COP #2 (V.O.) : ", "COP #2", None),
        ("REID, HOST: ", "REID", None),
    ],
)
def test_a_label_gives_its_speaker_and_its_time(label, speaker, seconds):
    assert label_of(label + "Yes: at 10:30.") == Label(speaker, len(label), seconds)


def test_a_speaker_may_have_any_capital_that_a_name_may():
    assert label_of("Łukasz Šimon: Yes.").speaker == "Łukasz Šimon"


@pytest.mark.parametrize("line", ["She said: yes.", "At 10:30 it sank.", "See https://news.example"])
def test_a_colon_alone_makes_no_label(line):
    assert label_of(line) is None


def test_a_name_on_its_own_line_speaks_the_lines_under_it():
    document = Document("Ann Reid 0:12\nWe start.\nIn May.\nTom 1:03\nWho pays?\n" * 3)
    said = [(each.block.speaker, each.block.seconds, each.text) for each in document.sentences[:3]]
    assert said == [("Ann Reid", 12, "We start."), ("Ann Reid", 12, "In May."), ("Tom", 63, "Who pays?")]


def test_a_readers_paragraphs_get_roles_and_keep_their_pages():
    blocks = with_roles(
        [Block(Role.HEADING, "Note: Minutes"), *(Block(Role.PARAGRAPH, turn, page=2) for turn in TURNS)]
    )
    assert blocks[:2] == (Block(Role.HEADING, "Note: Minutes"), Block.turn("Ann Reid", "We start in May.", page=2))


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        ([], Kind.PROSE),
        (["Repairs", PROSE] * 3, Kind.PROSE),
        ([PROSE] * 70, Kind.PROSE),
        (["Repairs", *[PROSE] * 25] * 3, Kind.REPORT),
        (TURNS, Kind.CONVERSATION),
    ],
)
def test_the_kind_follows_from_the_blocks(lines, kind):
    assert Document("\n".join(lines)).kind is kind


@pytest.mark.parametrize(
    "head",
    [
        "Ferry sinks\nPublished March 3, 2021 by Ann Reid",
        "Date: Wed, 3 Mar 2021 10:00:00 +0000",
        "Port Avery\r\n3rd March 2021\r",
        "2021-03-03",
        "LONDON, Mar. 3, 2021 (Reuters) - It sank.",
    ],
)
def test_a_text_states_its_date_at_its_head(head):
    assert Document(f"{head}\n{PROSE}").date == datetime.date(2021, 3, 3)


@pytest.mark.parametrize(
    "head", ["It sank on March 3, 2021.", "March 3, 2021, was wet.", "30 February 2021", "3/4/2021"]
)
def test_the_date_of_an_event_or_an_unclear_one_is_not_the_documents(head):
    assert Document(f"{head}\n{PROSE}").date is None


def test_text_without_full_stops_comes_in_pieces():
    assert [len(each.text.split()) for each in Document("and so on " * 55).sentences] == [30, 30, 30, 30, 30, 15]
    assert [len(each.text) for each in Document("a" * 7000).sentences] == [200] * 35


@pytest.mark.parametrize("seed", range(20))
def test_wrapped_text_gives_back_its_sentences_at_their_own_offsets(seed):
    random = Random(seed)
    words = PROSE.lower().rstrip(".").split()
    paragraphs = [
        [" ".join(random.choices(words, k=random.randint(12, 25))).capitalize() + "." for _ in range(3)]
        for _ in range(4)
    ]
    width, indent, line_end = random.randint(40, 90), random.choice(["", "  "]), random.choice(["\n", "\r\n"])
    wrapped = (textwrap.wrap(" ".join(each), width, initial_indent=indent) for each in paragraphs)
    document = Document((2 * line_end).join(map(line_end.join, wrapped)))
    assert len(document.blocks) == len(paragraphs)
    assert [" ".join(each.text.split()) for each in document.sentences] == list(chain(*paragraphs))
    assert all(document.text[each.start : each.end] == each.text for each in (*document.blocks, *document.sentences))


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ("Ann: We start on Monday.\nOkonkwo: That is too soon.", ["Ann", "Okonkwo"]),
        ("Agent: How can I help?\nCaller: My roof leaks.\nAgent: We will come.", ["Agent", "Caller", "Agent"]),
        ("From: Ann Reid\nTo: The board\nSubject: The roof\nIt leaks.", ["", "", "", ""]),
        ("Update: The roof leaks.\nUpdate: It is mended.", ["", ""]),
    ],
)
def test_a_few_turns_are_a_conversation_but_the_head_of_a_mail_is_none(text, speakers):
    assert [block.speaker for block in Document(text).blocks] == speakers


def test_a_sentence_that_is_wrapped_after_a_colon_is_one():
    assert len(Document("One thing is clear about the canteen:\nit is not safe.").sentences) == 1


def test_rows_are_not_joined_however_full_their_lines_are():
    rows = ["Sea wall\t£83 million\t74 µg in all", "Freezer\t5\t-81 degrees"]
    prose = "The survey team came back to the\nmarsh in the last week of winter\nand measured the wells again."
    assert [block.text for block in Document("\n".join([prose, "", *rows])).blocks] == [prose, *rows]


NOTE = [
    "hope the kids and you are all well",
    "we had a nice time at the lake",
    "the van can come on friday but not before ten",
    "we move in june",
    "the new flat has a garden and a shed",
]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("note", [["hi jo", *NOTE, "sam"], NOTE * 3, ["Hi Jo", *NOTE, "then I will ring Sam"]])
def test_the_paragraphs_of_a_note_in_lower_case_stay_apart(note, gap):
    assert [block.text for block in Document(gap.join(note)).blocks] == note


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_wrapped_text_in_lower_case_is_joined(gap):
    assert len(Document(gap.join(textwrap.wrap(" ".join(NOTE * 2), 50))).blocks) == 1
