import pytest

from bartgraphsumm_english.document import Document
from bartgraphsumm_english.times_of_writing import is_only_a_time, may_be_overtaken, time_of_writing

TEXT = "The ferry to Skarrow is not running, the harbour board said."


def is_after(one, other):
    return time_of_writing(Document(one + TEXT)).is_after(time_of_writing(Document(other + TEXT)))


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("March 3, 2026, 9:10 a.m.\n\n", "Published March 3, 2026, 1:30 p.m.\n\n"),
        ("Ferry news\n30 December 2025\n", "Ferry news\n2 January 2026\n"),
        ("11:40 a.m. - ", "12:05 p.m. - "),
        ("Harbour notes, 28 Feb\n", "Harbour notes, 3 Mar\n"),
        ("June 2021. ", "March 2023. "),
        ("18.03.2025 — ", "02.11.2025 — "),
        ("Posted 08/15/2025\n\n", "Posted 09/28/2025\n\n"),
        ("28/01/2025\n", "15/02/2025\n"),
        ("3/4/2025\n", "1/2/2026\n"),
        ("[Jan 29 2025] ", "[Mar 3 2025] "),
        ("Aug. 4, 6 p.m. — ", "Aug. 9, 8 a.m. — "),
    ],
)
def test_the_head_of_a_text_tells_which_is_later(earlier, later):
    assert is_after(later, earlier)
    assert not is_after(earlier, later)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("", "3 March 2026\n"),
        ("Rally moved to May 5\n", "Rally set for May 2\n"),
        ("Notice, Fri 5 AM\n", "Notice, Wed 11 AM\n"),
        ("Notes, 3 Nov\n", "Notes, 16 Apr\n"),
        ("3/4/2026\n", "4/3/2026\n"),
    ],
)
def test_no_order_is_guessed(one, other):
    assert not is_after(one, other)
    assert not is_after(other, one)
    assert not may_be_overtaken([Document(one + TEXT), Document(other + TEXT)])


def test_a_correction_may_overtake_its_own_article():
    assert may_be_overtaken([Document(f"{TEXT}\n\nCorrection: The ferry is running.")])


@pytest.mark.parametrize("line", ["4 May 2026", "Published March 3, 2026, 1:30 p.m.", "Tuesday, 9:10", "2026-05-04"])
def test_a_stamp_is_only_a_time(line):
    assert is_only_a_time(line)
    assert not is_only_a_time(f"{line} is the deadline.")
