"""The boxes and the nested items of a plain text."""

import pytest

from bartgraphsumm_english.document import Document


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("☐ It is granted. ☒ It is refused.", [("☐ It is granted.", False), ("☒ It is refused.", True)]),
        ("Lifts tested ✓\nAlarms tested ✗", [("Lifts tested ✓", True), ("Alarms tested ✗", False)]),
        ("(x) Granted\n( ) Refused", [("(x) Granted", True), ("( ) Refused", False)]),
        ("Tea [X]   Milk [ ]   Sugar [ ]", [("Tea [X]", True), ("Milk [ ]", False), ("Sugar [ ]", False)]),
        ("Alarms tested: ☐", [("Alarms tested: ☐", False)]),
        ("Do: ☐ Mend it. ☑ Sell the old boat.", [("Do: ☐ Mend it. ☑ Sell the old boat.", None)]),
        ("So: ☐ Mend it now. ☑ Sell it now.", [("So:", None), ("☐ Mend it now.", False), ("☑ Sell it now.", True)]),
        ("The alarms were tested. ☐ Yes ☒ No", [("The alarms were tested. ☐ Yes ☒ No", None)]),
        (
            "Tick the ☐ box.\n(x) The tenth rule\nRead a[ ]",
            [("Tick the ☐ box.", None), ("(x) The tenth rule", None), ("Read a[ ]", None)],
        ),
    ],
)
def test_each_box_keeps_its_words(text, items):
    blocks = Document(text).blocks
    assert [(block.text, block.is_ticked) for block in blocks] == items
    assert all(text[block.start : block.end] == block.text for block in blocks)


def test_what_is_indented_under_an_item_lies_deeper():
    blocks = Document("- [ ] Roof\n  - Slates\n\n  They are mended.\n- [x] Door\n\nThat is all.").blocks
    assert [block.depth for block in blocks] == [0, 2, 2, 0, 0]


def test_an_item_keeps_its_box_over_a_line_that_hangs_under_it():
    lines = [
        "[ ] Zoe called the freezer not fit for use.",
        "    Why was the fault not reported to us when",
        "    it was found?",
        "[x] The door shuts.",
    ]
    assert [each.block.is_ticked for each in Document("\n".join(lines)).sentences] == [False, False, True]


@pytest.mark.parametrize(
    ("rest", "ticks"),
    [("and the tenants can move back in on Monday.", [None]), ("buy milk", [True, None]), ("lifts ✅", [True, True])],
)
def test_a_tick_where_a_sentence_is_wrapped_ends_no_item(rest, ticks):
    blocks = Document(f"The roof passed its inspection on Friday ✅\n{rest}").blocks
    assert [block.is_ticked for block in blocks] == ticks
