"""Every rating here is made up by the test."""

import json

import pytest
from playwright.sync_api import expect

BOTH_A = {"informative": "A", "coherent": "A"}


def sign_in(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Next").click()
    return page


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def save(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save ratings").click()
    return download.value


def saved_answers(page):
    return json.loads(save(page).path().read_text())["answers"]


def test_each_rater_has_their_own_answers_and_file(cli, visit, study):
    path, key = study(count=2)
    first = sign_in(visit(path), "王芳")
    press(first, "1 4 Enter 1 4")
    second = sign_in(visit(path), "Ирина")
    expect(second.locator(":checked")).to_have_count(0)
    second.get_by_role("button", name="Save").click()
    expect(second.get_by_role("status")).to_contain_text("nothing to save")
    press(second, "2 5")
    first.reload()
    files = save(first), save(second)
    assert [file.suggested_filename for file in files] == ["ratings-王芳.json", "ratings-Ирина.json"]
    merged = json.loads(cli("study", "merge", key, *(file.path() for file in files), "--format", "json").stdout)
    assert [counts["coherent"] for counts in merged["answered"].values()] == [2, 1]
    assert merged["undecided"] == {"informative": 1, "coherent": 1}
    second.get_by_role("button", name="Ирина").click()
    assert saved_answers(sign_in(second, " 王芳 ")) == [BOTH_A] * 2


def test_two_tabs_of_one_rater_lose_nothing(visit, study):
    path, _ = study(count=9)
    one, other = sign_in(visit(path), "Ann"), sign_in(visit(path), "ann")
    press(one, "1 4 Enter " * 8)
    expect(other.locator("#status")).to_contain_text("8 rated")
    other.get_by_role("button", name="Next").click()
    press(other, "3")
    expect(one.locator("#status")).to_contain_text("8 rated")
    assert saved_answers(other) == [BOTH_A, BOTH_A | {"informative": "neither"}, *[BOTH_A] * 6, {}]


def test_a_skipped_item_is_named_and_led_to_and_the_study_has_an_ending(visit, study):
    page = sign_in(visit(study(count=4)[0]), "Ann")
    press(page, "1 4 Enter 1 Enter 1 4 Enter 1 4")
    expect(page.locator("#status")).to_contain_text("3 rated Skipped: item 2")
    save(page)
    expect(page.get_by_role("status")).to_contain_text("not complete. Left to rate: item 2.")
    page.get_by_role("button", name="Next").click()
    page.get_by_role("button", name="Go to item 2").click()
    press(page, "4")
    page.get_by_role("link", name="4 rated").click()
    expect(page.locator("#ending")).to_contain_text("not in a file yet")
    assert saved_answers(page) == [BOTH_A] * 4
    expect(page.locator("#ending")).to_contain_text("Send ratings-Ann.json")


def test_an_answer_survives_a_reload_and_can_be_cleared(visit, study):
    page = visit(study()[0], "#3")
    expect(page.get_by_role("heading", name="Instructions")).to_be_in_viewport()
    press(sign_in(page, "Ann"), "Enter 1 4")
    page.get_by_role("button", name="Clear: More coherent").click()
    page.reload()
    expect(page.locator("#status")).to_contain_text("Item 2 of 8 · 0 rated")
    expect(page.locator("#questions :checked")).to_have_attribute("name", "informative")
    assert saved_answers(page)[1] == {"informative": "A"}


@pytest.mark.parametrize("phone", [False, True])
def test_the_questions_and_the_way_on_need_no_scrolling(visit, study, phone):
    page = sign_in(visit(study(words=600)[0], phone=phone), "Ann")
    for control in (*page.locator("#questions label").all(), page.locator("#next")):
        expect(control).to_be_in_viewport(ratio=1)
    if phone:
        page.get_by_role("button", name="Summary B").tap()
    expect(page.get_by_role("region", name="Summary B")).to_be_in_viewport()


@pytest.mark.parametrize("phone", [False, True])
def test_the_sentence_stands_by_its_question_and_its_supports_come_best_first(cli, visit, tmp_path, phone):
    filler = "It was so. " * 80
    best, other = "Ann Lee sold her grey horse to a farmer in March.", "A farmer bought the grey horse from Ann Lee."
    sentence = "Ann Lee sold her grey horse to a farmer in March, it seems."
    (tmp_path / "a.source").write_text(f"{filler}{other} {filler} ||||| {'Rain fell. ' * 80}{best} Rain fell.")
    (tmp_path / "h").write_text(sentence)
    cli("study", "create", tmp_path / "a.source", tmp_path / "h", "--task", "consistency", "-o", tmp_path / "p.html")
    page = sign_in(visit(tmp_path / "p.html", phone=phone), "Ann")
    expect(page.locator("#questions").get_by_text(sentence)).to_be_in_viewport(ratio=1)
    for text, article, place in ((best, "Article 2", "Passage 1 of 2"), (other, "Article 1", "Passage 2 of 2")):
        expect(page.locator(".current")).to_have_text(text)
        for element in (page.locator(".current"), page.get_by_text(article), page.get_by_text(place)):
            expect(element).to_be_in_viewport(ratio=0.9)
        page.get_by_label("Further passage").click()
    page.get_by_role("radio", name="No").check()
    expect(page.locator("#status")).to_contain_text("1 rated")


@pytest.mark.parametrize("name", ["Ann", ""])
def test_answers_that_the_first_release_kept_in_the_browser_are_still_there(visit, study, name):
    path, key = study(count=3)
    storage_key = f"bartgraphsumm-ratings-{json.loads(key.read_text())['study']}"
    record = {"rater": name, "at": 1, "answers": [BOTH_A, {"coherent": "B"}, {}]}
    page = visit(path)
    page.evaluate("([key, record]) => localStorage.setItem(key, JSON.stringify(record))", [storage_key, record])
    expect(sign_in(page, "Bo").locator("#status")).to_contain_text("0 rated")
    page.get_by_role("button", name="Bo", exact=True).click()
    if name:
        page.get_by_role("button", name="Go on as Ann").click()
    else:
        page.get_by_label("They are mine").check()
        sign_in(page, "Ann")
    assert saved_answers(page) == record["answers"]
    page.get_by_role("button", name="Clear: More coherent").click()
    page.reload()
    assert saved_answers(page) == [BOTH_A, {}, {}]


def test_without_storage_the_page_says_so_and_goes_on_from_a_saved_file(visit, study):
    path, key = study(count=2)
    forbid = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('forbidden') } })"
    page = sign_in(visit(path, before=forbid), "Ann")
    press(page, "1 4")
    expect(page.get_by_text("will not keep your answers")).to_be_visible()
    file = save(page).path()
    later = visit(path)
    later.get_by_label("go on from a file").set_input_files(key)
    expect(later.get_by_role("status")).to_contain_text("does not hold ratings of this study")
    later.get_by_label("go on from a file").set_input_files(file)
    expect(later.locator("#status")).to_contain_text("Item 2 of 2 · 1 rated")
