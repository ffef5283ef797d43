"""Every rating here is made up by the test."""

import json

import krippendorff
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from playwright.sync_api import expect

from bartgraphsumm.report.ratings import alpha


@pytest.fixture
def study(cli, sample, tmp_path):
    def create(task, name="page"):
        cli("summarize", sample / "train.source", "--method", "lead", "--words", 20, "-o", tmp_path / "lead")
        systems = f"opening={tmp_path / 'lead'}", f"written={sample / 'train.target'}"
        options = (
            "--references",
            sample / "train.target",
            "--task",
            task,
            "--sample",
            8,
            "-o",
            tmp_path / f"{name}.html",
        )
        assert cli("study", "create", sample / "train.source", *systems, *options).exit_code == 0
        return tmp_path / f"{name}.html", tmp_path / f"{name}.key.json"

    return create


def rate(key, rater, answer):
    study = json.loads(key.read_text())
    path = key.with_name(f"{rater}.json")
    path.write_text(
        json.dumps({"format": 1, "study": study["study"], "rater": rater, "answers": list(map(answer, study["items"]))})
    )
    return path


def prefers(system):
    return lambda item: {"informative": "A" if item["A"] == system else "B", "coherent": "neither"}


def test_the_page_is_blind_and_its_sides_are_shuffled(study):
    page, key = study("pairwise")
    assert "written" not in page.read_text()
    assert sorted(item["A"] for item in json.loads(key.read_text())["items"]) == ["opening"] * 4 + ["written"] * 4
    assert study("pairwise", "again")[0].read_text() == page.read_text()


@pytest.mark.parametrize(
    ("task", "question", "answer"), [("pairwise", "coherent", "neither"), ("consistency", "consistent", "no")]
)
def test_ratings_survive_a_reload_and_save_as_a_file_that_merges(cli, visit, study, task, question, answer):
    path, key = study(task)
    page = visit(path)
    page.get_by_label("Your name").fill("test run")
    page.get_by_role("button", name="Next").click()
    choice = page.locator(f"[name={question}][value={answer}]")
    choice.focus()
    page.keyboard.press("Space")
    page.reload()
    expect(choice).to_be_checked()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    merged = json.loads(cli("study", "merge", key, download.value.path(), "--format", "json").stdout)
    assert (merged["raters"], merged["questions"][question]["rated"]) == (["test run"], 1)


def test_preferences_merge_by_agreement_or_majority(cli, study):
    _, key = study("pairwise")
    files = [
        rate(key, rater, prefers(system)) for rater, system in (("a", "written"), ("b", "written"), ("c", "opening"))
    ]

    def informative(rule):
        return json.loads(cli("study", "merge", key, *files, "--rule", rule, "--format", "json").stdout)["questions"][
            "informative"
        ]

    assert list(informative("agreement")["percent"].values()) == [0, 0, 100]
    assert list(informative("majority")["percent"].values()) == [0, 100, 0]
    assert informative("majority")["p_values"] == {"sign test": pytest.approx(2 / 2**8)}


def test_consistency_is_a_share_for_each_system(cli, study):
    _, key = study("consistency")
    files = [
        rate(key, rater, lambda item: {"consistent": "yes" if item["system"] == "opening" else "no"}) for rater in "ab"
    ]
    rows = [line.split() for line in cli("study", "merge", key, *files).stdout.splitlines()]
    assert rows[1:3] == [["opening", "100.0%"], ["written", "0.0%"]]


def test_another_study_or_a_rater_given_twice_is_refused(cli, study):
    (_, key), (_, other_key) = study("pairwise"), study("consistency", "other")
    first, again = rate(key, "rater", prefers("written")), rate(key, " Rater", prefers("opening"))
    assert cli("study", "merge", key, first, again).is_refusal("twice")
    assert cli("study", "merge", other_key, first).is_refusal("another study")
    assert cli("study", "merge", first, key).is_refusal("not a study's key")


@given(st.lists(st.lists(st.sampled_from("abc"), max_size=4), max_size=12))
def test_alpha_equals_the_krippendorff_package(items):
    assume(alpha(items) is not None)
    counts = [[answers.count(value) for value in "abc"] for answers in items]
    assert alpha(items) == pytest.approx(krippendorff.alpha(value_counts=counts, level_of_measurement="nominal"))
