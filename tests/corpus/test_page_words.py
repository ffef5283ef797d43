"""A web page says what a browser shows of it, and the rest is set aside with a reason."""

from io import BytesIO

import pytest

from bartgraphsumm.corpus.corpora import Corpus
from bartgraphsumm.corpus.documents import read_content
from bartgraphsumm.corpus.held import HeldCorpus
from bartgraphsumm.corpus.readers.document_reader import DocumentFile
from bartgraphsumm.corpus.readers.web import content_of_page
from bartgraphsumm.runtime.scratch import PipedPath
from bartgraphsumm_english.blocks import NOT_IN_BODY, Role

STORY = [
    "The Skarrow ferry sailed again on Monday after nine weeks in dry dock, with forty passengers and winter feed.",
    "Engineers replaced both propellers and a cracked rudder, and the board said the work cost twice its estimate.",
    "Islanders had relied on a fishing boat for post and medicine, and the café on the pier had closed for the winter.",
]
PARAGRAPHS = "".join(f"<p>{paragraph}</p>" for paragraph in STORY)
MENU = "<ul><li><a href=/>Home</a><li><a href=/n>News</a><li><a href=/s>Sport</a></ul>"
DATES = "<p id=p>It opens on <b id=b class='old date' data-state=gone>3 May</b> 21 June.</p>"
MISSING_SHEET = "<link rel=stylesheet href=https://a.example/site.css>"


@pytest.fixture
def read(tmp_path):
    def read(page):
        (tmp_path / "a.html").write_text(page, encoding="utf-8")
        return read_content(tmp_path / "a.html").documents[0]

    return read


def lines(document):
    return [block.text for block in document.body.blocks]


def set_aside(document):
    return [(block.text, block.reason) for block in document.blocks if block.role in NOT_IN_BODY]


@pytest.mark.parametrize(
    ("page", "text", "void"),
    [
        ("It costs <s>45</s>60.", "It costs 60.", ("45", "struck out")),
        ("He is<strike> not </strike>guilty.", "He is guilty.", ("not", "struck out")),
        ("It is shut <del>for good</del>.", "It is shut.", ("for good", "struck out")),
        ("<s><p>It is shut.</p></s><p>It is open.", "It is open.", ("It is shut.", "struck out")),
        ("It is <i hidden>not</i> open.", "It is open.", ("not", "hidden")),
        ("It is open.<template><p>Shut.</p></template>", "It is open.", ("Shut.", "hidden")),
        ("<dialog>Shut.</dialog><dialog open>It is open.</dialog>", "It is open.", ("Shut.", "hidden")),
        ("It is <select><option>waived<option selected>due</select>.", "It is due.", ("waived", "not chosen")),
    ],
)
def test_what_is_not_in_force_leaves_its_sentence_and_follows_it(read, page, text, void):
    document = read(page)
    assert (lines(document), set_aside(document)) == ([text], [void])
    assert {block.role for block in document.blocks if block.reason} == {Role.VOID}


@pytest.mark.parametrize(
    "sheet",
    [
        ".old { display: none }",
        "#b { visibility: hidden }",
        "html.dark body p > b.old.date { TEXT-DECORATION: red line-through }",
        "[data-state=gone] { font-size: 0px }",
        "b { opacity: 0 }",
        "b { transform: translate(1px, 0) scaleY(0) }",
        "b { scale: 0 }",
        "b { transform: translateX(-9999px) }",
        "b { margin-left: -9999px }",
        "b { clip-path: circle(0) }",
        "b { filter: opacity(0) }",
        "b { color: rgb(0 0 0 / 0) }",
        "p { --x: 0 } b { transform: scale(var(--x)) }",
        "b { color: #FFF }",
        "b { position: absolute; left: -9999px }",
        "b { max-height: 0; overflow: hidden }",
        "b { display: none !important } #b { display: inline }",
        "#b { display: none } .old { display: inline }",
        "<!-- @media screen and (min-width: 40em) { .old { display: none } } -->",
        "@layer base { p { .old { text-decoration-line: line-through } } }",
        "b:unknown { display: inline } p { font-size: 9pt;; } .old { display: none",
    ],
)
def test_a_style_sheet_hides_and_strikes_out(read, sheet):
    assert lines(read(f"<html class=dark><style>{sheet}</style>{DATES}")) == ["It opens on 21 June."]


@pytest.mark.parametrize(
    "sheet",
    [
        "@media print { .old { display: none } }",
        "@media (max-width: 600px) { .old { display: none } }",
        ".old { display: none } p .old { display: inline }",
        ".old:hover, .older, div .old, .old::after { display: none } /* .old { display: none } */",
        "b { opacity: 0; transition: opacity 1s }",
        "b { transform: translate(0, 0) scale(0.9); scale: 10 }",
        "b { color: white } p { background: navy }",
        "b { font-size: 0.8em; text-decoration: underline }",
        "body { display: none }",
    ],
)
def test_a_style_that_does_not_hide_on_a_screen_takes_nothing(read, sheet):
    assert lines(read(f"<style>{sheet}</style>{DATES}")) == ["It opens on 3 May 21 June."]


@pytest.mark.parametrize(
    ("outer", "inner"), [("font-size:0", "font-size:9pt"), ("visibility:hidden", "visibility:visible")]
)
def test_an_element_may_show_within_one_that_does_not(read, outer, inner):
    assert lines(read(f"<div style={outer}>Shut. <p style={inner}>It is open.</p></div>")) == ["It is open."]


def test_a_sheet_is_read_from_beside_its_page(read, tmp_path):
    (tmp_path / "a files").mkdir()
    (tmp_path / "a files" / "site.css").write_text(".old { display: none }")
    assert lines(read(f"<link rel=stylesheet href='./a%20files/site.css?v=2'>{DATES}")) == ["It opens on 21 June."]


@pytest.mark.parametrize("address", ["../out.css", "%2E%2E/out.css", "link.css", "{}/out.css", "file://{}/out.css"])
def test_no_sheet_is_read_from_outside_the_pages_folder(tmp_path, address):
    folder = tmp_path / "saved"
    folder.mkdir()
    (tmp_path / "out.css").write_text(".old { display: none }")
    (folder / "link.css").symlink_to(tmp_path / "out.css")
    (folder / "a.html").write_text(f"<link rel=stylesheet href='{address.format(tmp_path)}'>{DATES}")
    assert lines(read_content(folder / "a.html").documents[0]) == ["It opens on 3 May 21 June."]


def test_no_sheet_is_read_for_a_page_from_a_pipe_or_a_mail(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "site.css").write_text(".old { display: none }")
    page = f"<html><link rel=stylesheet href=site.css>{DATES}"
    paths = [PipedPath.copy_of("stdin", page.encode(), BytesIO()), tmp_path / "a.eml", tmp_path / "a.mhtml"]
    for path in paths[1:]:
        path.write_text(f"From: ann@a.example\nMIME-Version: 1.0\nContent-Type: text/html\n\n{page}")
    assert [lines(read_content(path).documents[0]) for path in paths] == [["It opens on 3 May 21 June."]] * 3


def test_a_changed_sheet_changes_the_fingerprint_by_which_a_run_resumes(tmp_path):
    (tmp_path / "a.html").write_text(f"<link rel=stylesheet href=site.css>{DATES}")
    before = HeldCorpus.read(Corpus([tmp_path / "a.html"])).fingerprint
    (tmp_path / "site.css").write_text(".old { display: none }")
    assert HeldCorpus.read(Corpus([tmp_path / "a.html"])).fingerprint != before


def test_a_sheet_may_come_in_one_file_with_its_page(tmp_path):
    sheets = {"https://a.example/site.css": ".old { display: none }"}
    content = content_of_page(MISSING_SHEET + DATES, DocumentFile(tmp_path / "a.mhtml", b""), sheets)
    assert lines(content.documents[0]) == ["It opens on 21 June."]


def test_well_known_classes_stand_in_for_a_missing_sheet(read):
    page = "It is <i class=d-none>not</i> <i class=line-through>shut</i> <i class='hidden md:inline'>open</i>."
    assert lines(read(MISSING_SHEET + page)) == ["It is open."]
    assert lines(read(page)) == ["It is not shut open."]


@pytest.mark.parametrize(
    "page",
    [
        f"<div hidden>{PARAGRAPHS}</div><script>show()</script>",
        f"<p>{STORY[0]}<div class=read-more hidden><p>{STORY[1]}<p>{STORY[2]}</div><script></script>",
        f"<p>{STORY[0]}<div role=tabpanel hidden><p>{STORY[1]}<p>{STORY[2]}</div>",
        f"<p>{STORY[0]}</p><button aria-controls=rest>More</button><div id=rest hidden><p>{STORY[1]}<p>{STORY[2]}",
    ],
    ids=["until loaded", "read more", "tab", "button"],
)
def test_what_a_script_would_show_is_read(read, page):
    assert lines(read(page)) == STORY


def test_what_nothing_can_unfold_stays_hidden_whatever_it_is_called(read):
    assert lines(read("<p>It is open.<div class=collapsed hidden>It is shut.</div>")) == ["It is open."]


def test_a_hidden_draft_stays_hidden_however_long_it_is(read):
    page = f"<h1>Pool</h1><p>It is open.</p><div hidden><h1>Draft</h1>{PARAGRAPHS}</div><script>count()</script>"
    assert lines(read(page)) == ["Pool", "It is open."]


@pytest.mark.parametrize(
    "page",
    [
        "<label><input type=checkbox> {}</label><br><label>{} <input type=checkbox checked></label>",
        "<p><input type=radio id=a><label for=a>{}</label> <input type=radio id=b checked><label for=b>{}</label>",
        "<div><input type=checkbox><p>{}</p></div><div><p>{}</p><input type=checkbox checked></div>",
        "<table><tr><td><input type=checkbox><td>{}<tr><td>☑<td>{}</table>",
        "<ul><li class=task-list-item><input type=checkbox disabled> {}<li><input type=checkbox checked> {}</ul>",
        "<ul><li><div class='checkbox checkbox-off'></div><span>{}</span>"
        "<li><div class='checkbox checkbox-on'></div><span style='text-decoration:line-through'>{}</span></ul>",
        "<ul><li role=checkbox aria-checked=false><img alt=unchecked aria-roledescription=checkbox><p>{}</p>"
        "<li role=checkbox aria-checked=true style='text-decoration:line-through'><p>{}</p></ul>",
        "<ul class=inline-task-list><li>{}<li class=checked>{}</ul>",
        "<style>li:before {{ content: '☐' }} .done:before {{ content: '☑' }}</style><ul><li>{}<li class=done>{}</ul>",
    ],
    ids=["labels", "radios", "blocks", "table", "GitHub", "Notion", "Google Docs", "Confluence", "sheet"],
)
def test_a_box_stays_with_its_words(read, page):
    blocks = read(page.format("It is granted.", "It is refused.")).blocks
    ticks = [(block.text, block.is_ticked) for block in blocks]
    assert ticks == [("☐ It is granted.", False), ("☑ It is refused.", True)]


@pytest.mark.parametrize(
    ("page", "markers"),
    [
        ("<ol start=3><li>X<li value=7>X<li hidden>X<li><s>X</s><li>X</ol>", ["3.", "7.", "9."]),
        ("<ol type=a start=26><li>X<li>X<li>X</ol>", ["z.", "aa.", "ab."]),
        ("<ol reversed type=I><li>X<li>X</ol>", ["II.", "I."]),
        ("<ol style='list-style: lower-roman inside' start=4><li>X</ol>", ["iv."]),
        (
            "<style>ol { counter-reset: n } li::before { counter-increment: n; content: counters(n, '.') }</style>"
            "<ol><li>X<li>X<ol><li>X</ol><li>X</ol>",
            ["1", "2", "2.1", "3"],
        ),
    ],
)
def test_items_have_the_numbers_that_are_shown(read, page, markers):
    assert [block.marker for block in read(page).body.blocks] == markers


@pytest.mark.parametrize("inner", ["<ul><li>Tiles.</li></ul></ul>", "</ul><ol><ol><li>Tiles.</li></ol></ol>"])
def test_a_list_beside_its_item_lies_deeper(read, inner):
    assert [block.depth for block in read(f"<ul><li>Roof.</li>{inner}").body.blocks] == [0, 1]


def test_figures_keep_their_signs_and_heights(read):
    page = "10<sup>-3</sup>, 10<i style=vertical-align:super>6</i>, log<sub>2</sub>8, "
    page += "&minus;5 < 6 <font face=Symbol>m</font>g"
    assert lines(read(page)) == ["10⁻³, 10⁶, log₂8, −5 < 6 µg"]


def test_a_row_keeps_its_cells_under_their_heads(read):
    rows = "<tr><th colspan=3>Safety<tr><th>Check<th>Yes<th>No<tr><td>Roof<td><td>☒"
    rows += "<tr><td>Lifts<td><td>x<tr><td>Alarms<td>☐<td>☑<tr><td>Fee<td><s>45</s>60<td>"
    document = read(f"<table>{rows}</table>")
    assert lines(document)[:3] == ["Safety", "Check | Yes | No", "Roof | | ☒ No"]
    assert {block.is_ticked for block in document.blocks} == {None}
    assert lines(document)[3:] == ["Lifts | | x No", "Alarms | ☐ Yes | ☑ No", "Fee | 60"]
    assert set_aside(document) == [("45", "struck out")]


@pytest.mark.parametrize(
    ("around", "turn"),
    [
        ("{}", "<p><b>{}</b>: {}</p>"),
        ("<p>{}</p>", "<strong>{}:</strong> {}<br>"),
        ("<dl>{}</dl>", "<dt>{}<dd>{}"),
        ("<ul>{}</ul>", "<li><b>{}:</b> {}"),
        ("<table>{}</table>", "<tr><td>{}<td>{}"),
        ("{}", "<p><span class=speaker>{}</span><span>{}</span></p>"),
    ],
)
def test_a_transcript_keeps_each_turn_with_its_speaker(read, around, turn):
    turns = [("Ann", "I will pay."), ("Dov", "I will not."), ("Ann", "Then we vote.")]
    document = read(around.format("".join(turn.format(*each) for each in turns)))
    assert [(block.speaker, block.words) for block in document.blocks] == turns


def test_merged_cells_move_no_figure_under_another_head(read):
    rows = "<tr><th>Part<th>Check<th>Yes<th>No<tr><td rowspan=2>Roof<td>Sound<td>☒<td><tr><td>Dry<td><td>☒"
    rows += "<tr><td colspan=2>All<td>1<td>1"
    assert lines(read(f"<table>{rows}</table>"))[1:] == ["Roof | Sound | ☒ Yes", "| Dry | | ☒ No", "All | | 1 | 1"]


def test_a_correction_in_an_article_is_read_and_the_titles_of_its_videos_are_not(read):
    correction = "<div class=correction-banner><p>Correction: It was ten weeks.</p></div>"
    video = "<div class=player><div class=player__title>Watch the mayor open a bridge</div></div>"
    assert lines(read(f"{MENU}<article>{PARAGRAPHS}{video}{correction}</article>")) == [
        *STORY,
        "Correction: It was ten weeks.",
    ]


def test_preformatted_speech_without_full_stops_is_no_code(read):
    speech = "so today we look at why tomatoes split after rain"
    assert lines(read(f"<pre>{speech}</pre>")) == [speech]


def test_a_section_keeps_a_heading_that_has_boxes_around_it(read):
    section = "<div class=part><div class=titlepage><div><h2>{}</h2></div></div>{}</div>"
    page = MENU + section.format("Repairs", PARAGRAPHS) + section.format("Fares", "<p>They rise in May.</p>")
    assert lines(read(page)) == ["Repairs", *STORY, "Fares", "They rise in May."]


def test_a_table_with_a_column_of_speakers_is_a_transcript(read):
    rows = "<tr><th>Time<th>Speaker<th>Text<tr><td>00:01<td>Ann Lee<td>I will pay.<tr><td>00:04<td><td>It is cheap."
    rows += "<tr><td>00:09<td>Dov Hallam<td>I will not"
    turns = [(block.speaker, block.words) for block in read(f"<table>{rows}</table>").body.blocks]
    assert turns == [("Ann Lee", "I will pay."), ("Ann Lee", "It is cheap."), ("Dov Hallam", "I will not")]


@pytest.mark.parametrize(("head", "cell"), [("Owner", "Mend the pier."), ("Speaker", "Ferries of the north")])
def test_a_table_of_tasks_or_of_lectures_is_no_transcript(read, head, cell):
    rows = f"<tr><th>{head}<th>What" + f"<tr><td>Ann Lee<td>{cell}<tr><td>Dov Hallam<td>{cell}" * 2
    assert {block.role for block in read(f"<table>{rows}</table>").blocks} == {Role.TABLE}


def test_a_letter_loses_none_of_its_parts(read):
    page = "<div class=header>Orrin Council</div><div class=content><p>We close in June.</p></div>"
    page += "<aside>Deposits are repaid.</aside><pre>Ring us if you\nneed to.</pre><pre>x = f(1);</pre>"
    document = read(page)
    assert document.body.text == "Orrin Council\nWe close in June.\nDeposits are repaid.\nRing us if you\nneed to."
    assert set_aside(document) == [("x = f(1);", "code")]


def test_minutes_on_a_site_keep_their_tables_forms_and_short_lines(read):
    minutes = f"<h1>Minutes</h1><section id=public-comment><h2>Public comment</h2>{PARAGRAPHS}</section>"
    minutes += "<table><tr><td>For<td>5</table><form><input type=checkbox> Approved.</form><div class=x>Carried.</div>"
    minutes += "<div class=share-box><p>Tell your friends about it.</p></div>"
    document = read(f"{MENU}<div class=content>{minutes}</div><footer>Orrin Council</footer>")
    assert lines(document) == ["Minutes", "Public comment", *STORY, "For | 5", "☐ Approved.", "Carried."]
    assert [reason for _, reason in set_aside(document)] == [*["link"] * 3, "outside the article", "page footer"]


def test_a_text_in_several_articles_under_one_headline_is_read_whole(read):
    parts = (
        f"<article>{PARAGRAPHS}</article><article class=short><p>Fees rise.</p></article><div>We closed at nine.</div>"
    )
    assert lines(read(f"{MENU}<h1>Minutes</h1>{parts}")) == ["Minutes", *STORY, "Fees rise.", "We closed at nine."]


def test_a_box_that_opens_a_menu_ticks_nothing(read):
    assert lines(read("<input type=checkbox id=nav-toggle><label for=nav-toggle></label><p>It is open.")) == [
        "It is open."
    ]


def test_a_screenplay_on_a_page_loses_what_is_struck_out(tmp_path):
    (tmp_path / "a.html").write_text("<pre>INT. PIER - DAY\n\nMAUD\nI am <s>not </s>going.</pre>")
    content = read_content(tmp_path / "a.html", screenplay=True)
    assert (content.lines[-1].line, content.lines[-1].text) == (4, "I am going.")
    assert set_aside(content.documents[0]) == [("not", "struck out")]


@pytest.mark.slow
def test_an_annual_report_keeps_its_ticks_and_the_rows_of_its_accounts(shared_data):
    [document] = read_content(shared_data / "real_files" / "example-10k.html").documents
    ticks = {block.text[2:19]: block.is_ticked for block in document.blocks}
    assert (ticks["ANNUAL REPORT PUR"], ticks["TRANSITION REPORT"]) == (True, False)
    assert "Net income (loss) | $2,111,812 | $(2,208,887)" in lines(document)


@pytest.mark.parametrize(
    "sheet",
    [
        ":root { --Old: line-through } b { text-decoration: red var(--Old) }",
        "p { --off: none; --old: var(--off) } b { display: var(--old) }",
        "b { display: var(--unset, none) } p { --loop: var(--loop); display: var(--loop) }",
        ":root { --shown: none } p { --shown: block; display: var(--shown) } b { display: none }",
    ],
)
def test_a_variable_hides_or_strikes_out_as_its_value_does(read, sheet):
    assert lines(read(f"<style>{sheet}</style>{DATES}")) == ["It opens on 21 June."]


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("<style>b::after { content: '%' }</style>It is <b>4</b> up.", ["It is 4% up."]),
        ("<style>p::after { content: 'x'; visibility: hidden }</style><p>It is up.", ["It is up."]),
        ("<p><b style='float: left; display: block'>N</b>o boats.", ["No boats."]),
        ("<p style='display: flex'><b>Berth 12</b><b>450</b><b>%</b>", ["Berth 12 450%"]),
        ("<p style='white-space: pre-wrap'><b>Ann: Yes\nDov: No</b>", ["Ann: Yes", "Dov: No"]),
        ("Berth 12<b style='display: inline-block; margin-left: .5em'>3</b>", ["Berth 12 3"]),
        ("<p>It is open.<div popover>It is shut.</div>", ["It is open."]),
        ("<table><td>Crane<td><img alt=No><td><img alt=Photo><svg aria-label=Yes></svg></table>", ["Crane | No | Yes"]),
        ("<p><img alt=❌> Door painted", ["☐ Door painted"]),
        ("It is <math class=katex-mathml><msup><mn>5</mn><mn>2</mn></math><b class=katex-html>52</b>.", ["It is 5²."]),
    ],
)
def test_words_are_joined_parted_and_added_as_they_are_shown(read, page, shown):
    assert lines(read(page)) == shown
