"""The check sees a fact that a later report or turn replaces, and one on which sources differ."""

import pytest

from bartgraphsumm import baseline_summary, cite

FLOOD = {
    "wednesday": "6 May 2026\n\nOnly nine homes in Tarnby were flooded, the council said after a survey. "
    "The bridge has reopened to all traffic. A flood in 2019 damaged 120 homes.",
    "monday": "4 May 2026\n\nThe river flooded forty homes in Tarnby, the council said. The bridge is closed. "
    "The school served as a shelter.",
}
CROWD = {
    "courier": "About 30,000 people marched through Corvane on Saturday. The march ended at the town hall.",
    "radio": "Some 8,000 people joined Saturday's march in Corvane. Buses were diverted.",
}
MEETING = """Ann Lee: The fair is on the 9th of June, and Dov brings the marquee.
Dov Hallam: I will. But the field is taken on the 9th.
Ann Lee: Then we move the fair to the 16th.
Dov Hallam: The 16th is free.
Ann Lee: Good. Tickets are two pounds."""


@pytest.mark.parametrize(
    ("claim", "later"),
    [("Forty homes in Tarnby were flooded.", "Only nine"), ("The bridge is closed.", "The bridge has")],
)
def test_a_replaced_fact_is_contradicted_by_the_later_passage(claim, later):
    (sentence,) = cite(claim, FLOOD)
    source = sentence.replaced_by[0]
    assert (sentence.verdict, source.name) == ("contradicted", "wednesday")
    assert source.text.startswith(later)
    assert source.text == FLOOD["wednesday"][source.start : source.end]
    assert source.text in sentence.reason
    assert sentence.probability < 0.5


@pytest.mark.parametrize(
    "claim",
    [
        "Nine homes in Tarnby were flooded.",
        "The council first said that forty homes were flooded.",
        "A flood in 2019 damaged 120 homes.",
        "The school served as a shelter.",
    ],
)
def test_a_fact_in_force_or_told_as_old_passes(claim):
    (sentence,) = cite(claim, FLOOD)
    assert (sentence.verdict, sentence.replaced_by, sentence.disputed_by) == ("supported", (), ())


def test_a_later_turn_replaces_an_earlier_one():
    old, new, other = cite("The fair is on 9 June. The fair is on the 16th. Tickets cost two pounds.", MEETING)
    assert [each.verdict for each in (old, new, other)] == ["contradicted", "supported", "supported"]
    assert old.replaced_by[0].start > MEETING.index("marquee")


def test_a_quiet_update_replaces_a_fact_and_leaves_its_neighbours():
    guides = [
        "Posted 03/15/2024\n\nEntry to Orrin Castle costs £8. The tower was built in 1410.",
        "Posted 04/20/2026\n\nEntry to Orrin Castle costs £14. The café serves soup.",
    ]
    sentences = cite("Entry to Orrin Castle costs £8. Entry costs £14. The tower dates from 1410.", guides)
    assert [each.verdict for each in sentences] == ["contradicted", "supported", "supported"]


def test_a_correction_with_no_date_is_not_called_later():
    reports = ["The blast killed 12 people, police said.", "Police revised the blast's toll to four dead, from 12."]
    (sentence,) = cite("The blast killed 12 people.", reports)
    assert sentence.reason == f"Another passage seems to replace this: “{reports[1]}”"


def test_a_dispute_that_nothing_settles_leaves_the_verdict():
    (sentence,) = cite("About 30,000 people marched in Corvane.", CROWD)
    assert sentence.verdict == "supported"
    assert [each.text for each in sentence.disputed_by] == ["Some 8,000 people joined Saturday's march in Corvane."]


def test_a_cited_summary_lists_each_conflict_once():
    (conflict,) = baseline_summary(CROWD, cite=True).conflicts
    assert {conflict.source.name, conflict.against[0].name} == set(CROWD)
    assert not conflict.is_settled
    settled = [each.source.text for each in baseline_summary(FLOOD, cite=True).conflicts if each.is_settled]
    assert settled == ["The river flooded forty homes in Tarnby, the council said.", "The bridge is closed."]
    assert baseline_summary(CROWD).conflicts is None


def test_check_prints_both_sides(cli, tmp_path):
    for name, text in (FLOOD | {"summary": "The bridge is closed."}).items():
        (tmp_path / f"{name}.txt").write_text(text)
    result = cli("check", tmp_path, "--summary", tmp_path / "summary.txt", "--strict")
    assert result.exit_code == 1
    assert "  Replaced by (wednesday.txt, 6 May 2026): The bridge has reopened to all traffic.\n" in result.stdout
