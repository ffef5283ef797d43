"""A summary's layout, its list's numbers and its citation marks claim nothing."""

import docx
import pytest

from bartgraphsumm import cite
from bartgraphsumm.faithfulness.numbering import unnumbered_spans, without_citation_marks
from bartgraphsumm.faithfulness.statements import read_statements

WRAPPED = "A storm tore the roof off the lighthouse on Friday night, and keeper Nora\nFenwick kept the lamp burning."
LEAKS = "The Orrin water company repaired 250 leaks in March. Work on a new reservoir starts in the autumn."


@pytest.mark.parametrize(
    ("written", "stated"),
    [
        (f"Summary\n{WRAPPED}", [WRAPPED.replace("\n", " ")]),
        ("# Storm kills 12\n\nHere are the points:\n- The roof fell\n- It cost $5", ["The roof fell", "It cost $5"]),
        ("Key points\n• The roof fell\n• 3 boats sank", ["The roof fell", "3 boats sank"]),
        (
            "1. **Rescue**\n   - The boats lost their\n     radios\n2. 12 died",
            ["The boats lost their radios", "12 died"],
        ),
        ("- **Storm Damage:** The roof fell.\n- **Cost**: $600,000", ["The roof fell.", "Cost: $600,000"]),
        ("- **Keeper.** Nora kept the lamp burning.", ["Nora kept the lamp burning."]),
        ("- **2019:** The roof fell.\n- Nora: She left.", ["2019: The roof fell.", "Nora: She left."]),
        ("The board hired 90 engineers\n\nThey start in May.", ["The board hired 90 engineers", "They start in May."]),
        ("**Nora has resigned**\n\nThe roof fell.", ["Nora has resigned", "The roof fell."]),
        ("The roof fell [1](http://a.example).\n\nSources:\n[1] The Gazette", ["The roof fell [1]."]),
        ("| Item | Cost |\n|---|---|\n| Roof | $5 |", ["Roof | $5"]),
        ("```markdown\n# Storm\n- The roof fell\n```\n", ["The roof fell"]),
    ],
)
def test_only_what_a_summary_states_is_read(tmp_path, written, stated):
    (tmp_path / "summary.txt").write_text(written, encoding="utf-8")
    assert read_statements(tmp_path / "summary.txt").text.split("\n") == stated


def test_a_word_file_gives_its_items_and_accounts_for_its_heading(tmp_path):
    document = docx.Document()
    document.add_heading("Storm report")
    for item in ("The roof fell", "Two boats sank"):
        document.add_paragraph(item, "List Number")
    document.save(tmp_path / "summary.docx")
    stated = read_statements(tmp_path / "summary.docx")
    assert (stated.text, stated.left_out) == ("The roof fell\nTwo boats sank", ("Storm report",))


@pytest.mark.parametrize(
    ("summary", "sentences"),
    [
        ("1. It fell.\n2) It sank\n(3) 12 died.", ["It fell.", "It sank", "12 died."]),
        ("1. It fell. 2. It sank.", ["It fell.", "It sank."]),
        ("How many died? 12. All were crew.", ["How many died?", "12.", "All were crew."]),
        ("3.5 tons fell.\n1961. That was the year.", ["3.5 tons fell.", "1961.", "That was the year."]),
    ],
)
def test_only_the_numbers_of_a_list_are_no_sentences(summary, sentences):
    assert [summary[start:end] for start, end in unnumbered_spans(summary)] == sentences


@pytest.mark.parametrize(
    ("sentence", "blanked"),
    [
        ("It fell [1][2], and sank [2, 3].", "It fell,        and sank.       "),
        ("It fell. [Source 2]", "It fell.           "),
        ("It fell [in] [2019].", "It fell [in] [2019]."),
    ],
)
def test_citation_marks_are_blanked_and_the_words_stay_in_place(sentence, blanked):
    assert without_citation_marks(sentence) == blanked


def test_numbers_and_marks_leave_the_check_as_it_is_without_them():
    plain = cite("The company fixed 250 leaks in March. The company fixed 90 leaks.", LEAKS)
    marked = cite("1. The company fixed 250 leaks in March [1].\n2. The company fixed 90 leaks [2, 3].", LEAKS)
    assert [each.reason for each in marked] == [None, "No source has the number 90."]
    assert [each.probability for each in marked] == [each.probability for each in plain]
