import json

import pytest
from playwright.sync_api import expect

ATTACK = "</script><img src=x onerror=alert(1)><b>"


@pytest.fixture
def compared(cli, sample, tmp_path):
    cli("summarize", sample / "test.source", "--method", "lead", "--words", 25, "-o", tmp_path / "lead")
    cli("annotate", sample / "test.source", "-o", tmp_path / "annotations.jsonl")
    arguments = tmp_path / "annotations.jsonl", tmp_path / "lead", f"best={sample / 'test.target'}"
    assert (
        cli("report", *arguments, "--references", sample / "test.target", "-o", tmp_path / "page.html").exit_code == 0
    )
    return tmp_path / "page.html"


def test_clusters_are_scored_sorted_and_searched(visit, compared):
    page = visit(compared)
    expect(page.locator("#scores")).to_contain_text("100.00")
    page.get_by_role("button", name="Difference").click()
    differences = [float(text) for text in page.locator("#clusters td:nth-child(4)").all_inner_texts()]
    assert differences == sorted(differences, reverse=True)
    page.get_by_label("Search").fill("COMET")
    expect(page.locator("#clusters a")).to_have_text(["3"])
    page.locator("#clusters a").click()
    expect(page.locator("#title")).to_have_text("Cluster 3")


def test_a_checked_page_names_files_and_gives_reasons(cli, visit, articles, tmp_path):
    (tmp_path / "h").write_text('Aliens ate the mayor. "The light saved all of us," Captain Luis Arden said.')
    cli("report", articles[0].parent, tmp_path / "h", "--check", "--no-graphs", "-o", tmp_path / "page.html")
    invented, misquoted = visit(tmp_path / "page.html").locator(".notes").all()
    expect(invented).to_contain_text("No support found")
    expect(misquoted).to_contain_text("thanks.txt")
    expect(misquoted).to_contain_text("No source has these quoted words.")


def test_a_click_or_a_key_scrolls_to_the_supporting_sentence(visit, compared):
    page = visit(compared, "#1")
    page.get_by_role("button", name="best").click()
    expect(page.get_by_text("Captain Luis Arden")).not_to_be_in_viewport()
    page.locator(".claim").nth(1).click()
    expect(page.locator(".support").first).to_have_text("Captain Luis Arden said the light saved eleven lives.")
    expect(page.locator(".support").first).to_be_in_viewport()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".support .echo")).to_have_text(["repairs will cost $600,000."])
    expect(page.locator(".claim[aria-pressed=true] sup")).to_have_text("2")
    page.keyboard.press("n")
    expect(page.locator("#title")).to_have_text("Cluster 2")


def test_the_graph_pans_zooms_and_leads_to_sentences(visit, compared):
    page = visit(compared, "#1")
    page.get_by_role("button", name="Graph").click()
    picture = page.locator("#graph svg")
    before = picture.bounding_box()
    page.mouse.move(900, 300)
    page.mouse.down()
    page.mouse.move(860, 300)
    page.mouse.up()
    assert picture.bounding_box()["x"] == pytest.approx(before["x"] - 40)
    page.get_by_label("Zoom out").click()
    assert picture.bounding_box()["width"] < before["width"]
    edge = page.locator(".edge").first
    sentence = edge.locator("title").text_content()
    edge.locator("text").first.click()
    expect(page.locator(".support")).to_have_text(sentence)


def test_text_graph_and_cut_parts_are_told_apart(cli, visit, tmp_path, graph_model):
    filler = "It was so. " * 300
    (tmp_path / "a.txt").write_text(f"Ann Lee bought a boat. {filler}Ann Lee sold a horse. Oh well.")
    (tmp_path / "h").write_text("A boat.")
    cli("report", tmp_path / "a.txt", tmp_path / "h", "--model", graph_model, "-o", tmp_path / "page.html")
    sources = visit(tmp_path / "page.html").locator("#sources")
    for text, read in (("bought a boat", "text"), ("sold a horse", "graph"), ("Oh well", "cut")):
        expect(sources.get_by_text(text)).to_have_attribute("data-read", read)


def test_what_a_system_read_is_shown_only_where_it_is_known(cli, visit, tiny_bart, tmp_path):
    (tmp_path / "a.txt").write_text("Ann Lee bought a boat. " + "It was so. " * 30 + "Oh well.")
    (tmp_path / "theirs").write_text("A boat.")
    short = "--model", tiny_bart, "--max-source-tokens", 32, "--max-len", 8
    cli("summarize", tmp_path / "a.txt", *short, "--json", "-o", tmp_path / "ours.jsonl")
    cli("report", tmp_path / "a.txt", tmp_path / "ours.jsonl", tmp_path / "theirs", "-o", tmp_path / "page.html")
    page = visit(tmp_path / "page.html", "#1")
    expect(page.locator("#sources").get_by_text("Oh well")).to_have_attribute("data-read", "cut")
    page.get_by_role("button", name="theirs").click()
    expect(page.locator("#sources [data-read=cut]")).to_have_count(0)


def test_a_screenplay_shows_its_scenes_kept_and_dropped(cli, visit, ferry, tiny_bart, tmp_path):
    outcome = cli(
        "summarize",
        ferry,
        "--model",
        tiny_bart,
        "--max-source-tokens",
        32,
        "--words",
        20,
        "--report",
        tmp_path / "page.html",
    )
    assert outcome.stdout.count("\n") == 1
    page = visit(tmp_path / "page.html")
    labels = [each.get_attribute("title") for each in page.locator("#scenes button").all()]
    assert len(labels) == 6
    assert {label.split()[-1] for label in labels} == {"kept", "dropped"}
    page.locator("#scenes button").nth(4).click()
    expect(page.locator(".support")).to_contain_text("ISLAND HOSPITAL")


def test_markup_stays_text_everywhere(cli, visit, tmp_path):
    sentence = f"🙂 Ann Lee bought a {ATTACK} boat."
    label = {"text": ATTACK, "start": 0, "end": 1}
    triples = [{"subject": label, "predicate": label, "object": label | {"text": name}} for name in ("boat", "horse")]
    record = {"id": ATTACK, "documents": [{"text": sentence, "triples": triples, "chains": []}], "summary": sentence}
    (tmp_path / "a.jsonl").write_text((json.dumps(record) + "\n") * 2)
    (tmp_path / "<img src=x>").write_text(f"{sentence}\n" * 2)
    cli("report", tmp_path / "a.jsonl", tmp_path / "<img src=x>", "-o", tmp_path / "page.html")
    page = visit(tmp_path / "page.html", "#1")
    page.locator(".claim").click()
    expect(page.locator(".support .echo")).to_have_text(sentence)
    page.get_by_role("button", name="Graph").click()
    expect(page.locator(".node title").first).to_have_text(ATTACK)
    assert page.locator("img, b").count() == 0
