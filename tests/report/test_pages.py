import json
import re

import pypdfium2
import pytest
from playwright.sync_api import expect

from bartgraphsumm import Block, Document, Role
from bartgraphsumm.corpus.clusters import Cluster

ATTACK = "</script><img src=x onerror=alert(1)><b>"


@pytest.fixture(scope="module")
def compared(reported, sample):
    clusters = (sample / "test.source").read_text().splitlines()
    files = {
        "test.source": "\n".join([*clusters[:-1], f"{clusters[-1]} The café’s owner didn’t look up."]),
        "lead": "".join(" ".join(cluster.split()[:25]) + "\n" for cluster in clusters),
    }
    return reported(
        files, "test.source", "lead", f"best={sample / 'test.target'}", "--references", sample / "test.target"
    )


def column(page, number):
    return [float(text) for text in page.locator(f"#clusters td:nth-child({number})").all_inner_texts()]


def test_clusters_are_scored_sorted_and_searched(visit, compared):
    page = visit(compared)
    expect(page.locator("#scores")).to_contain_text("100.00")
    page.get_by_role("button", name="Difference best − lead").click()
    assert column(page, 4) == sorted(column(page, 4), reverse=True)
    assert column(page, 4) == pytest.approx([100 - score for score in column(page, 2)], abs=0.11)
    for query in ("COMET", "cafe's  owner didn't"):
        page.get_by_label("Search").fill(query)
        expect(page.locator("#clusters a")).to_have_text(["3"])
    page.locator("#clusters a").click()
    expect(page.locator("#title")).to_have_text("Cluster 3")


def test_a_reload_and_back_keep_what_was_chosen(visit, compared):
    page = visit(compared)
    first_scores = column(page, 2)
    page.get_by_label("Score").select_option("ROUGE-2")
    page.get_by_label("Search").fill("the")
    page.get_by_role("button", name="Difference").click()
    table = page.locator("#clusters").inner_text()
    assert set(column(page, 2)).isdisjoint(first_scores)
    page.locator("#clusters a").last.click()
    page.get_by_role("button", name="best").click()
    page.locator(".claim").nth(1).click()
    support = page.locator(".current").inner_text()
    page.reload()
    expect(page.locator(".claim").nth(1)).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".current")).to_have_text(support)
    expect(page.get_by_label("Next cluster")).to_be_disabled()
    page.go_back()
    expect(page.get_by_label("Score")).to_have_value("rouge2")
    expect(page.get_by_label("Search")).to_have_value("the")
    assert page.locator("#clusters").inner_text() == table


def test_sources_show_their_headings_speakers_pages_and_times(reported, visit):
    minutes = [
        Block(Role.NOTICE, "Confidential", page=1),
        Block(Role.HEADING, f"Repairs {ATTACK}", page=1),
        Block(Role.PARAGRAPH, "The harbor board met on Monday. It was raining.", page=1),
        Block(Role.VOID, "The slates are free.", page=1, reason="struck out"),
        Block.item("2.", "The slates will cost $4,000.", page=3),
    ]
    call = [Block.turn("Ann Reid", "We mend the roof in May.", seconds=65), Block.turn(ATTACK, "Good.", seconds=3725)]
    cluster = Cluster("1", (Document.of_blocks(minutes, "board.pdf"), Document.of_blocks(call, "call.vtt")))
    files = {"a.jsonl": json.dumps(cluster.to_json()), "h": "The slates will cost $4,000. We mend the roof in May."}
    page = visit(reported(files, "a.jsonl", "h", "--no-graphs"))
    expect(page.locator("#sources h3")).to_have_text(f"Repairs {ATTACK}")
    expect(page.locator(".lead-in")).to_have_text(["2.", "Ann Reid:", f"{ATTACK}:"])
    places = [each.get_attribute("data-place") for each in page.locator("[data-place]").all()]
    assert places == ["p. 1", "p. 3", "1:05", "1:02:05"]
    expect(page.locator(".notes")).to_contain_text([f"board.pdf, p. 3, Repairs {ATTACK}", "call.vtt, 1:05, Ann Reid"])
    expect(page.locator("#sources")).not_to_contain_text(re.compile("Confidential|free"))
    page.locator(".claim").last.click()
    expect(page.locator(".current")).to_have_text("We mend the roof in May.")


def test_a_checked_page_names_files_and_gives_verdicts_with_reasons(reported, visit, articles):
    summary = (
        'Aliens ate the mayor. "The light saved all of us," Captain Luis Arden said. '
        "The boats did not lose their radios. The repairs will cost $600,000."
    )
    page = visit(reported({"h": summary}, articles[0].parent, "h", "--check", "--no-graphs"))
    invented, misquoted, denied, copied = page.locator(".notes").all()
    expect(invented).to_contain_text(re.compile("No support found.*unsupported"))
    expect(misquoted).to_contain_text(re.compile("thanks.txt.*No source has these quoted words"))
    expect(denied).to_contain_text(re.compile(r"contradicted \(\d+% likely to be supported\): \w"))
    expect(copied).to_contain_text(re.compile("word for word.*repairs.txt.*✓ supported"))
    expect(page.locator("#facts")).to_have_text("3 of 4 sentences marked")
    expect(page.locator("#sources h2")).to_contain_text([path.name for path in articles])


def test_a_fragment_has_the_number_of_its_support_and_a_loose_match_looks_loose(reported, visit):
    files = {
        "news/a.txt": "The bakers of the town went home. Rain fell on the harbor.",
        "news/b.txt": "The mayor of the town raised $90,000 for a new school. She thanked the pupils.",
        "h": "The mayor of the town raised $90,500 for a school. A leader of the town raised money for its pupils.",
    }
    page = visit(reported(files, "news", "h", "--no-graphs"))
    wrong, loose = page.locator(".claim").all()
    expect(wrong.locator(".copy").first).to_have_text("The mayor of the town raised")
    expect(wrong.locator(".doubt")).to_contain_text("90,500")
    for claim in (wrong, loose):
        assert set(claim.locator("sup").all_inner_texts()) == {"2"}
        expect(claim.locator(".document").first).to_have_text("2b.txt")
    expect(loose.locator(".notes")).to_contain_text(re.compile(r"\w+ match · \d source sentence"))


def test_a_click_or_a_key_scrolls_to_the_supporting_sentence(visit, compared):
    page = visit(compared, "#1")
    page.set_viewport_size({"width": 1200, "height": 420})
    page.get_by_role("button", name="best").click()
    expect(page.get_by_text("Captain Luis Arden")).not_to_be_in_viewport()
    page.locator(".claim").nth(1).click()
    expect(page.locator(".current")).to_have_text("Captain Luis Arden said the light saved eleven lives.")
    expect(page.locator(".current")).to_be_in_viewport()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".support .echo")).to_have_text(["repairs will cost $600,000."])
    expect(page.locator(".claim[aria-pressed=true] sup")).to_have_text("2")
    for key, number in (("n", 2), ("ArrowRight", 3), ("ArrowLeft", 2), ("p", 1)):
        page.keyboard.press(key)
        expect(page.locator("#title")).to_have_text(f"Cluster {number}")


def test_the_next_cluster_opens_at_its_start_and_the_legend_is_on_screen(visit, compared):
    page = visit(compared, "#1?system=best&sentence=3", phone=True)
    page.locator("#references p").scroll_into_view_if_needed()
    expect(page.locator("#facts")).not_to_be_in_viewport()
    page.get_by_label("Next cluster").tap()
    for part in (page.locator("#facts"), *page.locator(".legend").all()):
        expect(part).to_be_in_viewport(ratio=1)
    expect(page.locator(".support, .claim[aria-pressed=true]")).to_have_count(0)
    page.get_by_role("button", name="Legend").tap()
    expect(page.get_by_text("Wavy words")).to_be_in_viewport()


def test_the_graph_pans_zooms_and_leads_to_sentences(visit, compared):
    page = visit(compared, "#1?sentence=1")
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
    moved = picture.bounding_box()
    edge.locator("text").first.click()
    expect(page.locator(".support")).to_have_text(sentence)
    expect(page.locator(".claim[aria-pressed=true]")).to_have_count(0)
    page.go_back()
    expect(picture).to_be_visible()
    assert picture.bounding_box() == moved
    page.keyboard.press("Tab")
    expect(page.locator(".edge").nth(1)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".support")).to_have_text(page.locator(".edge title").nth(1).text_content())


def test_on_a_phone_the_graph_opens_on_screen_and_is_pinched_and_fitted(visit, compared):
    page = visit(compared, "#1?view=graph", phone=True)
    picture = page.locator("#graph svg")
    expect(picture).to_be_in_viewport(ratio=0.99)
    width = picture.bounding_box()["width"]
    screen = page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 30), ("touchMove", 60), ("touchMove", 90)):
        fingers = [{"x": 180 + side * reach, "y": 300, "id": side + 1} for side in (-1, 1)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert picture.bounding_box()["width"] == pytest.approx(3 * width, rel=0.01)
    page.get_by_label("Fit the whole graph").click()
    expect(picture).to_be_in_viewport(ratio=0.99)


def test_text_graph_and_cut_parts_are_told_apart(cli, visit, tmp_path, graph_model):
    filler = "It was so. " * 300
    (tmp_path / "a.txt").write_text(f"Ann Lee bought a boat. {filler}Ann Lee sold a horse. Oh well.")
    (tmp_path / "h").write_text("A boat.")
    systems = f"theirs={tmp_path / 'h'}", f"ours={tmp_path / 'h'}"
    cli("report", tmp_path / "a.txt", *systems, "--model", f"ours={graph_model}", "-o", tmp_path / "page.html")
    page = visit(tmp_path / "page.html", "#?system=ours")
    sources = page.locator("#sources")
    for text, read in (("bought a boat", "text"), ("sold a horse", "graph"), ("Oh well", "cut")):
        expect(sources.get_by_text(text)).to_have_attribute("data-read", read)
    page.get_by_role("button", name="Graph").click()
    for text, read in (("bought", "text"), ("sold", "graph")):
        expect(page.locator(".edge", has_text=text)).to_have_attribute("data-read", read)
    page.get_by_role("button", name="theirs").click()
    expect(page.locator("#reading")).to_contain_text("What theirs read is not known")
    expect(page.locator(".edge", has_text="sold")).to_have_attribute("data-read", "")


def test_text_that_a_system_quoted_is_never_shown_as_cut(cli, visit, tmp_path, graph_model):
    ending = "Oh well, so it goes, and then some more of the same again."
    (tmp_path / "a.txt").write_text(f"Ann Lee bought a boat. {'It was so. ' * 60}{ending}")
    (tmp_path / "h").write_text(ending)
    arguments = "report", tmp_path / "a.txt", f"a={tmp_path / 'h'}", f"b={tmp_path / 'h'}", "-o", tmp_path / "page.html"
    warnings = cli(*arguments, "--model", graph_model, "--no-graphs").stderr
    assert "taken to have written a alone" in warnings
    assert "a copies text that the model would not read" in warnings
    page = visit(tmp_path / "page.html")
    expect(page.locator("#reading")).to_contain_text("not known")
    expect(page.locator("#sources [data-read]")).to_have_count(0)
    assert cli(*arguments, "--model", f"c={graph_model}").is_refusal("'c'", "a, b")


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


def test_a_sentence_that_a_repair_put_in_counts_as_read(reported, visit):
    given, put_in, cut = "Ann Lee bought a boat.", "She sold her grey horse in March.", "Rain fell on the harbor."
    read = [{"document": "a.txt", "start": 0, "end": len(given), "text": given}]
    record = {"id": "a", "summary": f"{given} {put_in}", "read": read}
    files = {"a.txt": f"{given} {put_in} {cut}", "h.jsonl": json.dumps(record)}
    page = visit(reported(files, "a.txt", "h.jsonl", "--no-graphs"))
    expect(page.locator("#sources [data-read=cut]")).to_have_text([cut])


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


@pytest.fixture(scope="module")
def long_play(reported):
    """Many short scenes beside a long one, and a plot of 40 sentences."""
    deeds = [f"Maud paints door {number} of the ferry." for number in range(1, 161)]
    scenes = [f"INT. CABIN {number} - NIGHT\n\n{deed}\n\nMAUD\nDone.\n" for number, deed in enumerate(deeds, 1)]
    script = (
        "Title: **Wet Paint**\n\n" + "\n".join(scenes) + "\nTEO\n" + "Unquestionably extraordinary, " * 200 + "yes.\n"
    )
    return reported({"play.fountain": script, "plot": " ".join(deeds[3::4])}, "play.fountain", "plot")


@pytest.mark.parametrize("phone", [False, True])
def test_a_screenplay_has_its_title_cast_and_scene_and_a_strip_that_can_be_hit(visit, long_play, phone):
    page = visit(long_play, phone=phone)
    expect(page.locator("#title")).to_have_text("Wet Paint")
    expect(page.locator("#cast")).to_have_text("Cast Maud, Teo")
    claim = page.locator(".claim").nth(24)
    claim.click()
    expect(claim.locator(".notes")).to_contain_text("Scene 100: INT. CABIN 100 - NIGHT")
    expect(page.locator("#scene :checked")).to_have_text("Scene 100: INT. CABIN 100 - NIGHT")
    expect(page.locator("#scenes .chosen.here")).to_have_count(1)
    expect(page.locator("#cluster")).not_to_contain_text("Document")
    bars = page.locator("#scenes button")
    assert min(bars.evaluate_all("bars => bars.map(bar => bar.getBoundingClientRect().width)")) >= 8
    bars.first.click()
    expect(page.locator(".support")).to_contain_text("CABIN 1 - NIGHT")
    expect(page.locator(".claim[aria-pressed=true], #scenes .chosen:not(:first-child)")).to_have_count(0)
    page.get_by_label("Scene", exact=True).select_option(index=76)
    expect(page.locator(".support")).to_contain_text("CABIN 77")
    expect(page.locator(".support")).to_be_in_viewport()


def test_a_few_tabs_lead_from_a_plot_to_its_script(visit, long_play):
    page = visit(long_play)
    page.keyboard.press("ArrowDown")
    visited = []
    for _ in range(6):
        page.keyboard.press("Tab")
        visited.append(page.evaluate("document.activeElement.id"))
    assert "sources" in visited


def test_print_has_every_sentence_with_its_source(visit, long_play, tmp_path):
    visit(long_play).pdf(path=tmp_path / "page.pdf")
    with pypdfium2.PdfDocument(tmp_path / "page.pdf") as printed:
        text = " ".join(each.get_textpage().get_text_bounded() for each in printed)
    for number in range(4, 161, 4):
        assert text.count(f"Maud paints door {number} of the ferry.") >= 2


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


def test_a_search_takes_words_in_any_order_and_phrases_in_quotes_and_a_whole_row_opens(visit, compared):
    page = visit(compared)
    for query, found in (
        ("owner comet", ["3"]),
        ("owner lighthouse", []),
        ('"owner comet"', []),
        ("comet “café's owner”", ["3"]),
        ('comet "look', ["3"]),
    ):
        page.get_by_label("Search").fill(query)
        expect(page.locator("#clusters a")).to_have_text(found)
    page.locator("td.opening").click()
    expect(page.locator("#title")).to_have_text("Cluster 3")
    page.go_back()
    expect(page.get_by_label("Search")).to_have_value('comet "look')


def test_each_support_is_counted_and_printed_with_its_own_strength(reported, visit, articles):
    copied = "Keeper Nora Fenwick kept the lamp burning with a spare generator."
    page = visit(reported({"h": copied}, articles[0].parent, "h", "--no-graphs"))
    expect(page.locator(".notes .match")).to_have_text(
        ["word for word · 1 source sentence", "fair match · 1 source sentence"]
    )
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    quotes = [re.compile(f"{copied} word for word"), re.compile("She guided .* fair match")]
    expect(page.locator("blockquote")).to_have_text(quotes, use_inner_text=True)


def test_an_edge_that_starts_with_the_last_mark_of_a_sentence_leads_to_the_next(reported, visit):
    own = "Ann bought a boat, Bob said."
    text = f'"We are going to sea." {own} Bob sold a horse.'

    def triple(*parts):
        spans = [{"text": part, "start": text.index(part), "end": text.index(part) + len(part)} for part in parts]
        return dict(zip(("subject", "predicate", "object"), spans, strict=True))

    triples = [triple("Bob", "said", '" Ann bought a boat'), triple("Bob", "sold", "a horse")]
    record = {"id": "1", "documents": [{"text": text, "triples": triples, "chains": []}]}
    page = visit(reported({"a.jsonl": json.dumps(record), "h": own}, "a.jsonl", "h"), "#?view=graph")
    page.locator(".edge text", has_text="said").click()
    expect(page.locator(".support")).to_have_text(own)


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("{0}   INT. CABIN - NIGHT      {0}", "Scene 42: INT. CABIN - NIGHT"),
        ("INT. CABIN - NIGHT {0}", "Scene 42: INT. CABIN - NIGHT 42"),
        ("INT. CABIN - NIGHT 3", "Scene 21: INT. CABIN - NIGHT 3"),
    ],
)
def test_a_scene_goes_by_the_scripts_own_number_if_it_has_one(reported, visit, heading, name):
    scenes = [f"{heading.format(at)}\n\nMaud paints door {at} red.\n\nMAUD\nDone.\n" for at in range(2, 50, 2)]
    page = visit(reported({"play.txt": "\n".join(scenes), "plot": "Maud paints door 42 red."}, "play.txt", "plot"))
    page.locator(".claim").click()
    expect(page.locator(".notes")).to_contain_text(name)
    expect(page.locator("#scene :checked")).to_have_text(name)
    assert name.startswith(f"Scene {page.locator('[data-scene]').nth(20).get_attribute('data-scene')}:")


def test_the_heading_of_a_scene_that_was_retold_counts_as_read(cli, visit, ferry, tiny_bart, tmp_path):
    short = "--model", tiny_bart, "--strategy", "plot", "--max-source-tokens", 48, "--words", 20, "--no-repair"
    cli("summarize", ferry, *short, "--report", tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    is_kept = [each.get_attribute("title").endswith("kept") for each in page.locator("#scenes button").all()]
    is_read = [not each.locator("[data-read=cut]").count() for each in page.locator("[data-scene]").all()]
    assert is_read == is_kept
    assert set(is_read) == {True, False}


def test_a_heading_that_a_writer_got_before_an_item_counts_as_read(cli, visit, tiny_bart, tmp_path):
    (tmp_path / "a.md").write_text(
        "# Minutes\n\n## Rejected\n\nThe board would buy a new ferry for the island.\n\n"
        "## Repairs\n\n- The harbor wall gets new stones in May.\n\n"
        "## Staff\n\nIt rained. The board hired these people:\n\n- Ann Reid as the pilot of the ferry.\n"
    )
    short = "--model", tiny_bart, "--strategy", "extract", "--max-len", 8, "--no-repair"
    cli("summarize", tmp_path / "a.md", *short, "--report", tmp_path / "page.html")
    sources = visit(tmp_path / "page.html").locator("#sources")
    for text, read in (("Rejected", "text"), ("Repairs", "text"), ("hired these people", "text"), ("Staff", "cut")):
        expect(sources.get_by_text(text)).to_have_attribute("data-read", read)


def test_a_page_shows_both_sides_where_sources_disagree(reported, visit):
    files = {
        "news/courier.txt": "About 30,000 people marched through Corvane on Saturday. The march ended at the hall.",
        "news/radio.txt": "Some 8,000 people joined Saturday's march in Corvane. Buses were diverted.",
        "h": "About 30,000 people marched in Corvane.",
    }
    page = visit(reported(files, "news", "h", "--check", "--no-graphs"))
    expect(page.locator("#facts")).to_have_text("1 of 1 sentence marked")
    expect(page.locator(".notes")).to_contain_text(re.compile("✓ supported.*Disputed in radio.txt: “Some 8,000"))
    page.locator(".claim").click()
    expect(page.locator(".current")).to_contain_text("About 30,000")
    page.locator("#further-support").click()
    expect(page.locator(".current.opposing")).to_contain_text("Some 8,000")
    expect(page.locator("#support-place")).to_contain_text("disputes it")
