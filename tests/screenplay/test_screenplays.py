import csv
import json
import re
import textwrap
from html import escape

import pytest

from bartgraphsumm.corpus.corpora import Corpus
from bartgraphsumm.corpus.documents import read_content, read_screenplay_lines
from bartgraphsumm.screenplay.extraction import Extraction, extract, text_of
from bartgraphsumm.screenplay.lines import label_lines
from bartgraphsumm.screenplay.script import Element, screenplay_of

INDENTS = {"scene": 0, "action": 0, "character": 22, "parenthetical": 16, "dialogue": 10, "transition": 45}


def read(path):
    return screenplay_of(read_screenplay_lines(path))


@pytest.fixture(scope="module")
def typed(ferry):
    """The sample as a typist would set it."""
    lines = []
    for line in read_screenplay_lines(ferry):
        lines += [""] * (line.kind not in ("dialogue", "parenthetical"))
        lines += [
            " " * INDENTS[line.kind] + part for part in textwrap.wrap(line.text, 35 if line.kind == "dialogue" else 60)
        ]
    return "\n".join(lines) + "\n"


LAYOUTS = {
    "standard": lambda text: text,
    "flush left": lambda text: re.sub(r"(?m)^ +", "", text),
    "tabs and CRLF": lambda text: text.replace(" " * 8, "\t").replace("\n", "\r\n"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "tags": lambda text: re.sub(r"(?m)^(.*[A-Z]{3}.*)\n", r"<b>\1\n</b>", text),
    "web page": lambda text: (
        f"<html><body><a>Home</a><script>x = 1</script><pre>{escape(text)}</pre>Top scripts</body></html>"
    ),
    "revision marks": lambda text: re.sub(r"(?m)^(.*Maud.*)$", r"\1     *", text),
    "scene numbers": lambda text: re.sub(r"(?m)^((?:INT|EXT).*)$", r"12A  \1       12A", text),
    "page breaks": lambda text: text.replace(
        "\n\nINT", "\n\n        (CONTINUED)\n\n\f              14.\n\nCONTINUED: (2)\n\nINT"
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_fountain_files_story(ferry, typed, tmp_path, layout):
    (tmp_path / "a.txt").write_bytes(LAYOUTS[layout](typed).encode())
    assert next(iter(Corpus([tmp_path / "a.txt"]))).screenplay == read(ferry)


def test_a_pdf_gives_the_same_story_and_a_scan_says_so(cli, ferry, typed, tmp_path):
    from reportlab.pdfgen.canvas import Canvas

    pdf, scan = Canvas(str(tmp_path / "a.pdf")), Canvas(str(tmp_path / "scan.pdf"))
    for page in re.split(r"\n(?=EXT)", typed):
        pdf.setFont("Courier", 12)
        for row, line in enumerate(page.split("\n")):
            pdf.drawString(108 + 7.2 * (len(line) - len(line.lstrip())), 800 - 12 * row, line.strip())
        pdf.showPage()
    pdf.save()
    scan.rect(9, 9, 99, 99)
    scan.save()
    assert read(tmp_path / "a.pdf") == read(ferry)
    assert cli("screenplay", "parse", tmp_path / "scan.pdf").is_refusal("scan")


def test_parse_numbers_the_files_own_lines_and_refuses_prose(cli, ferry, articles):
    source = ferry.read_text().split("\n")
    records = [json.loads(line) for line in cli("screenplay", "parse", ferry).stdout.splitlines()]
    assert all(source[each["line"] - 1].endswith(each["text"]) for each in records)
    assert {each["kind"] for each in records} == set(INDENTS)
    assert cli("screenplay", "parse", articles[0]).is_refusal("not a screenplay")


def test_an_interview_is_not_taken_for_a_screenplay(tmp_path):
    (tmp_path / "a.txt").write_text("HOST: Why did you leave?\nGUEST: It was time.\n" * 20)
    assert read_content(tmp_path / "a.txt").lines is None


def test_extensions_side_by_side_speeches_and_transcripts_keep_their_speakers():
    text = """INT. HALL - DAY

                JOHN (V.O.)
        Hello.

                JOHN (CONT'D)
        Anyone?

          ANN                        JOHN
    I was here all             You were not.
    along.
                               Never.
"""
    speeches = [
        ("Hello.", "JOHN"),
        ("Anyone?", "JOHN"),
        ("I was here all along.", "ANN"),
        ("You were not. Never.", "JOHN"),
    ]
    assert screenplay_of(label_lines(text))[1:] == tuple(Element("speech", *each) for each in speeches)
    inline = screenplay_of(label_lines("Ann: Are you\nthere?\nBo: Yes.\nAnn: Good.\nBo: Bye.\n"))
    assert [(each.speaker, each.text) for each in inline[:2]] == [("ANN", "Are you there?"), ("BO", "Yes.")]


def test_the_heuristic_and_the_omitted_dialogue_make_up_the_whole(cli, ferry):
    kept, omitted, whole = (
        text_of(extract(read(ferry), Extraction(keep, 2))).split("\n") for keep in ("heuristic", "dialogue", "all")
    )
    assert sorted(kept + omitted) == sorted(whole)
    assert [line for line in kept if line.startswith("Maud:")] == [
        "Maud: The last boat has gone. Take the new bridge.",
        "Maud: You are breaking up.",
    ]
    assert re.search(r"Kept \d+ of \d+ words", cli("screenplay", "extract", ferry).stderr)


def test_a_story_budget_reaches_the_ending_that_a_cut_loses(cli, ferry, vocabulary):
    story, cut = (
        cli("screenplay", "extract", ferry, "--max-tokens", 200, "--fit", fit).stdout for fit in ("story", "cut")
    )
    assert "Ansel" in story
    assert "Ansel" not in cut
    assert 150 < len(vocabulary.encode(story.strip())) <= 200


@pytest.mark.parametrize("name", ["Big-Fish", "Brick-and-Steel"])
def test_fountain_and_final_draft_copies_agree(shared_data, name):
    assert read(shared_data / f"screenplay_formats/{name}.fdx") == read(
        shared_data / f"screenplay_formats/{name}.fountain"
    )


def test_lines_of_real_scripts_are_labelled_as_people_label_them(shared_data):
    folder = shared_data / "screenplay_lines"
    rows = list(csv.DictReader((folder / "labels.tsv").read_text().splitlines(), delimiter="\t"))
    kinds = {
        (name, line.line): line.kind
        for name in {row["file"] for row in rows}
        for line in read_screenplay_lines(folder / name)
    }
    assert sum(kinds.get((row["file"], int(row["line"]))) == row["kind"] for row in rows) / len(rows) >= 0.98
