"""Hearings and plays, whose labels end with a full stop, and depositions, whose lines have numbers."""

import textwrap

import pytest

from bartgraphsumm_english.document import Document

EXAMINATION = [
    ("Q", "How many slates did you count on the north side of the roof after the storm in March?"),
    ("A", "14."),
    ("MR. OLM", "Objection to the form of that question, which calls for a guess by Mr. Hallam."),
    ("Q", "Who was with you?"),
    ("A", "A neighbour. A ladder had been left there by the builder, and we took turns to go up it."),
    ("THE COURT", "Please speak up."),
    ("A", "No."),
]


def turns_in(text):
    return [
        (block.speaker, " ".join(block.words.split()))
        for block in Document(text).body.blocks
        if block.speaker and block.words
    ]


@pytest.mark.parametrize(
    "names",
    [
        ("HAMLET", "HORATIO"),
        ("Ham", "Hor"),
        ("1ST WITCH", "ROSS and LADY MACDUFF"),
        ("Mr. DAVIS of Ohio", "The SPEAKER pro tempore"),
        ("Senator Olm", "Dr. Hallam"),
        ("CHAIR STONE", "ÉMILE VARROW"),
    ],
)
@pytest.mark.parametrize("form", ["{}. {}\n", "{}.\n{}\n\n", "    {}. {}\n"])
def test_a_name_before_a_full_stop_opens_a_turn(names, form):
    said = ["Who will pay for the roof?", "I will. Ask Mr. Smith.", "When will you pay?", "In May."]
    turns = list(zip(names * 2, said, strict=True))
    assert turns_in("".join(form.format(*turn) for turn in turns)) == turns


def test_a_label_may_have_a_no_break_space():
    text = "Senator\u00a0Olm. Who will pay for the roof?\nDr.\u00a0Hallam. I will."
    assert turns_in(text) == [("Senator Olm", "Who will pay for the roof?"), ("Dr. Hallam", "I will.")]


def test_bare_names_keep_their_words_though_some_end_with_a_stop():
    turns = [
        ("JACK SR.", "Who pays?"),
        ("ANN", "I do."),
        ("MR. OLM JR.", "Why you?"),
        ("TOM", "We agreed."),
        ("ANN", "Yes."),
    ]
    said = turns_in("".join(f"{name}\n{words}\n\n" for name, words in turns * 3))
    assert {speaker for speaker, words in said if words == "I do."} == {"ANN"}


def test_a_play_s_headings_and_directions_are_nobody_s():
    lines = ["ACT I.", "ANN. Who is there?", "Enter Tom.", "TOM. It is I.", "[Exit Ann.]", "SCENE II. A hall."]
    lines += ["ANN. Are you back?", "TOM. I am."]
    speakers = [block.speaker for block in Document("\n\n".join(lines)).blocks]
    assert speakers == ["", "ANN", "", "TOM", "", "", "ANN", "TOM"]


@pytest.mark.parametrize("letter", ["{}.   ", "{}    "])
@pytest.mark.parametrize("margin", ["{:2}   {}\n", "{:2}   {}\n\n", "·{}· · {}\n", "09:14:05 {:2}  {}\n"])
def test_a_deposition_loses_the_numbers_of_its_lines_and_pages(margin, letter):
    written = (letter.format(name) + words if len(name) == 1 else f"{name}:  {words}" for name, words in EXAMINATION)
    lines = ["BY MS. VARROW:", *(line for turn in written for line in textwrap.wrap(turn, 45))]
    pages = (lines[start : start + 5] for start in range(0, len(lines), 5))
    text = "".join(
        f"      Page {number}\n" + "".join(margin.format(*line) for line in enumerate(page, 1))
        for number, page in enumerate(pages, 1)
    )
    assert turns_in(text) == EXAMINATION


@pytest.mark.parametrize(
    "text",
    [
        "TERM. We rent you the hall for a year.\nRENT. You pay us monthly.\nNOTICE. You may leave in May.",
        "Theorem. We have a bound.\nProof. We count.\nTheorem. We have another.\nProof. We count again.",
        "Smith. A history of roofs. 1990.\nJones. Slates. 1994.\nSmith. Why do we build? 1999.",
        "Ann Lee. Why do we build? 1990.\nTom Reid. Your roof. 1994.\nAnn Lee. Our slates. 1999.",
        "Post. We send it. Is that soon enough?\nRefunds. We pay you.\nPost. You pay.\nRefunds. We keep no fee.",
        "Mr. Olm. Yes\nMs. Lee. No\nMr. Reid. Yes",
        "Tom. I hated that name.\nWe met in May.\nAnna. Do you know her?\nShe came later.\nTom. Always Tom.",
        "Yes. We sold it.\nMonday. I went home.\nYes. I know.\nMonday. We rested.",
        "A. We mend the roof.\nB. We sell the hall.\nC. We wait.",
        "1 We rose early.\n2 We went to the hall.\n3 You were there.\n4 I left.\n5 It rained.",
    ],
)
def test_clauses_proofs_and_numbered_verses_have_no_speakers(text):
    assert (turns_in(text), Document(text).body.text) == ([], text)


def test_a_reporter_s_line_that_breaks_off_is_nobody_s():
    lines = ["Ann Lee: When will you pay?", "Tom Reid: In May.", "Several Members rose—", "Ann Lee: Why not now?"]
    lines += ["Tom Reid: We cannot.", "And I must add—", "Ann Lee: Thank you."]
    speakers = [block.speaker for block in Document("\n\n".join(lines)).blocks]
    assert speakers == ["Ann Lee", "Tom Reid", "", "Ann Lee", "Tom Reid", "Tom Reid", "Ann Lee"]
