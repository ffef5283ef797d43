"""A PDF's columns, tables, figures, signs and forms say what they say on the page."""

import textwrap
from itertools import zip_longest
from pathlib import Path

import matplotlib
import pytest
from PIL import Image
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFString
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Frame,
    PageBreak,
    PageTemplate,
    Paragraph,
    SimpleDocTemplate,
    Spacer,
    Table,
)

from bartgraphsumm.corpus.documents import read_content
from bartgraphsumm.corpus.readers.pdf.glyphs import characters_of, spelt
from bartgraphsumm_english.blocks import Role

BODY = getSampleStyleSheet()["BodyText"]
FIRST = (
    "We measured salt in forty wells on the marshes over three winters, and in every season the wells behind the new "
    "sea wall were fresher than the wells on the open shore, and the gap grew after each of the storms."
)
SECOND = (
    "Farmers were slow to trust the figures, and one of them told the survey team at its first visit that nothing "
    "would ever grow behind that wall, and several sold their flocks before the results came out."
)
THIRD = (
    "The county has since offered to buy back the grazing rights at the old price, and most of the families have "
    "accepted the offer, though two are still holding out for a better one from the drainage board."
)
FIGURES = [["Site", "Salt", "Change"], ["North well", "12.5", "-3"], ["South well", "9.1", "4"]]
PLANS = [
    ["Roof repairs at the north end", "Brack and Sons of Orrin", "Finished in the spring"],
    ["New filters for the deep pool", "Varrow Water Limited", "Not yet begun at all"],
    ["Painting of the changing rooms", "Our own three painters", "Cancelled by the board"],
]
SCORES = [["model", "score"], ["ours", "high"], ["baseline", "low"]]
NOTES = [["The roof was repaired.", "It cost 400 pounds in all."], ["The door was painted.", "Nobody has paid for it."]]
RULES = {
    "none": [],
    "grid": [("GRID", (0, 0), (-1, -1), 0.5, "black")],
    "level": [("LINEBELOW", (0, 0), (-1, -1), 0.5, "black")],
    "shaded": [("BACKGROUND", (0, 0), (-1, 0), "navy"), ("TEXTCOLOR", (0, 0), (-1, 0), "white")],
}


class Sheet(Canvas):
    def __init__(self, path):
        super().__init__(str(path))
        self.path = path

    def write(self, lines, left=72, top=700, size=10, font="Helvetica"):
        self.setFont(font, size)
        for number, line in enumerate([lines] if isinstance(lines, str) else lines):
            self.drawString(left, top - 1.2 * size * number, line)

    def write_runs(self, runs, top=700):
        """Returns where each run starts, and where the last ends."""
        places = [72]
        for font, text in runs:
            self.write(text, places[-1], top, font=font)
            places.append(places[-1] + self.stringWidth(text))
        return places

    def annotate(self, kind, area, **entries):
        self._addAnnotation(PDFDictionary({"Subtype": PDFName(kind), "Rect": PDFArray(area), **entries}))

    def read(self):
        self.showPage()
        self.save()
        return read_content(self.path).documents[0]


@pytest.fixture
def sheet(tmp_path):
    return Sheet(tmp_path / "a.pdf")


@pytest.fixture(scope="module")
def unicode_font():
    pdfmetrics.registerFont(TTFont("DejaVu", Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf")))
    return "DejaVu"


def built(tmp_path, *parts):
    SimpleDocTemplate(str(tmp_path / "a.pdf")).build([Paragraph(p, BODY) if isinstance(p, str) else p for p in parts])
    return read_content(tmp_path / "a.pdf").documents[0]


def body(document):
    return [block.text for block in document.body.blocks]


def texts(document, role):
    return [block.text for block in document.blocks if block.role is role]


def set_aside(document):
    return [(block.reason, block.text) for block in document.blocks if block.reason]


def wrapped(text, width=44):
    return textwrap.wrap(text, width)


@pytest.mark.parametrize("is_by_row", [False, True])
@pytest.mark.parametrize("hang", [2, 4.5, 9])
def test_a_quotation_mark_that_hangs_into_the_gutter_shuffles_nothing(sheet, hang, is_by_row):
    right = wrapped(SECOND)
    right[2] = "“" + right[2]
    lines = [(row, 72, line) for row, line in enumerate(wrapped(FIRST))]
    lines += [(row, 290 - (hang if row == 2 else 0), line) for row, line in enumerate(right)]
    for row, left, line in sorted(lines) if is_by_row else lines:
        sheet.write(line, left, 700 - 12 * row)
    assert body(sheet.read()) == [FIRST, " ".join(right)]


@pytest.mark.parametrize("excess", [" ab", " a+b+c+d+e+f+g+h+i+j+k"])
def test_a_line_that_is_too_long_stays_in_its_column(sheet, excess):
    left = wrapped(FIRST)
    left[2] += excess
    sheet.write(left)
    sheet.write(wrapped(SECOND), 280)
    assert body(sheet.read()) == [" ".join(left), SECOND]


def test_a_formula_keeps_the_number_at_the_edge_of_its_column(sheet):
    sheet.write([*wrapped(FIRST), "salt = rain + tide + wind"])
    sheet.write("(1)", 275, 700 - 12 * len(wrapped(FIRST)))
    sheet.write(wrapped(f"{SECOND} {THIRD}"), 300)
    text = " ".join(body(sheet.read()))
    assert text == f"{FIRST} salt = rain + tide + wind (1) {SECOND} {THIRD}"


def test_bands_of_two_and_three_columns_are_read_between_wide_texts(sheet):
    sheet.write(wrapped(THIRD, 100), top=760)
    sheet.write(wrapped(FIRST), top=710)
    sheet.write(wrapped(SECOND), 300, 710)
    sheet.write("Later years", top=620, font="Helvetica-Bold")
    sheet.write(wrapped(FIRST, 100), top=602)
    for number, text in enumerate([THIRD, SECOND, FIRST]):
        sheet.write(wrapped(text, 30), 72 + 160 * number, 550)
    assert body(sheet.read()) == [THIRD, FIRST, SECOND, "Later years", FIRST, THIRD, SECOND, FIRST]


def test_line_numbers_in_the_gutter_are_set_aside(sheet):
    left, right = wrapped(f"{FIRST} {THIRD} {FIRST}"), wrapped(f"{SECOND} {THIRD} {SECOND}")
    sheet.write(left)
    sheet.write(right, 330)
    sheet.write(map(str, range(41, 41 + len(right))), 302)
    document = sheet.read()
    assert " ".join(body(document)) == " ".join(left + right)
    assert set_aside(document)[0] == ("line number", "41")


def test_a_dozen_clauses_keep_their_bare_numbers(sheet):
    clauses = [f"The tenant looks after room {letter}." for letter in "ABCDEFGHIJKL"]
    sheet.write(map(str, range(1, 13)))
    sheet.write(clauses, 100)
    assert " ".join(body(sheet.read())) == " ".join(f"{number} {text}" for number, text in enumerate(clauses, 1))


def test_short_questions_and_answers_lose_their_line_numbers(sheet):
    sheet.write(map(str, range(1, 13)))
    sheet.write(["Q. Did you see the van?", "A. I did not see the van."] * 6, 100)
    assert set_aside(sheet.read()) == [("line number", str(number)) for number in range(1, 13)]


def test_a_table_of_figures_among_prose_keeps_the_numbers_of_its_rows(tmp_path):
    rows = [["Year", "Trips"], *([str(year), str(400 + 7 * year)] for year in range(1, 14))]
    document = built(tmp_path, FIRST, Table(rows, colWidths=120), SECOND)
    assert texts(document, Role.TABLE) == [" | ".join(row) for row in rows]


def test_the_rupee_sign_of_an_older_font_is_no_accent():
    assert [characters_of("`", font, None) for font in ("ITFRupee", "RupeeForadian", "Arial")] == ["₹", "₹", "`"]


def test_a_list_in_the_right_column_keeps_its_numbers(sheet):
    sheet.write(wrapped(f"{FIRST} {THIRD}"))
    for number, text in enumerate([SECOND, THIRD]):
        sheet.write(f"{number + 1}.", 300, 700 - 70 * number)
        sheet.write(wrapped(text), 320, 700 - 70 * number)
    assert texts(sheet.read(), Role.ITEM) == [f"1. {SECOND}", f"2. {THIRD}"]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    "rows", [FIGURES, PLANS, [row[:2] for row in FIGURES], [row[:2] for row in PLANS], SCORES, NOTES]
)
def test_a_table_gives_a_block_for_each_row(tmp_path, rows, rules):
    document = built(tmp_path, FIRST, Spacer(1, 8), Table(rows, style=RULES[rules]), SECOND)
    assert body(document) == [FIRST, *map(" | ".join, rows), SECOND]
    assert len(texts(document, Role.TABLE)) == len(rows)


@pytest.mark.parametrize("rules", ["none", "grid", "level"])
def test_a_wrapped_cell_stays_whole_and_an_empty_one_keeps_its_place(tmp_path, rules):
    rows = [["Risk", "Plan", "Cost"], ["Salt", FIRST, "40"], ["Flood", "", "15"], ["Doubt", SECOND, "9"]]
    style = [*RULES[rules], ("VALIGN", (0, 0), (-1, -1), "TOP")]
    table = Table([[Paragraph(cell, BODY) for cell in row] for row in rows], [60, 250, 60], style=style)
    assert body(built(tmp_path, table)) == list(map(" | ".join, rows))


def test_no_row_of_a_long_table_is_taken_for_a_header_or_a_line_number(tmp_path):
    rows = [[str(number), "Well", str(number * 7 % 50)] for number in range(1, 121)]
    assert body(built(tmp_path, FIRST, Table(rows, [80] * 3))) == [FIRST, *map(" | ".join, rows)]


def test_a_text_and_a_table_of_figures_side_by_side_stay_apart(sheet):
    sheet.write(wrapped(FIRST))
    for number, column in enumerate(zip(*FIGURES, *FIGURES[1:], strict=True)):
        sheet.write(column, 320 + 70 * number)
    assert body(sheet.read()) == [FIRST, *map(" | ".join, FIGURES + FIGURES[1:])]


def test_a_wide_table_above_two_columns_is_not_cut(sheet):
    for number, column in enumerate(zip(*FIGURES, strict=True)):
        sheet.write(column, 100 + 150 * number, 750)
    sheet.write(wrapped(FIRST))
    sheet.write(wrapped(SECOND), 300)
    assert body(sheet.read()) == [*map(" | ".join, FIGURES), FIRST, SECOND]


@pytest.mark.parametrize("width", [130, 170])
def test_the_stretched_spaces_of_a_narrow_column_make_no_table(tmp_path, width):
    text = (
        f"{FIRST} Nevertheless, Parliamentary Commissioners recommended extraordinary improvements throughout. {THIRD}"
    )
    style = BODY.clone("narrow", alignment=4, rightIndent=439 - width)
    assert body(built(tmp_path, Paragraph(text, style))) == [text]


@pytest.mark.parametrize("has_caption", [False, True])
def test_a_sentence_runs_on_past_a_chart_whose_labels_are_set_aside(sheet, has_caption):
    lines = wrapped(FIRST, 70)
    sheet.write(lines[:2])
    sheet.rect(110, 520, 200, 130)
    for step in range(4):
        sheet.write(str(10 * step), 95, 520 + 40 * step, size=8)
    sheet.write("Old wall", 200, 615, size=8)
    caption = ["Figure 2: Salt by year."] if has_caption else []
    sheet.write(caption, top=495)
    sheet.write(lines[2:], top=465)
    document = sheet.read()
    assert body(document) == [FIRST, *caption]
    assert ("text in a figure", "Old wall") in set_aside(document)


@pytest.mark.parametrize("order", ["before", "after", "last"])
def test_an_accent_that_is_drawn_by_itself_joins_its_letter(sheet, order):
    accents = {"E": "´", "u": "¨", "c": "¸", "a": "`"}
    letters, late, left = [], [], 72
    sheet.setFont("Times-Roman", 10)
    for letter in "Emile Brull met Francois":
        width, drawn = sheet.stringWidth(letter), [(left, 700, letter)]
        if letter in accents and letter != "a":
            sign = (
                left + (width - sheet.stringWidth(accents[letter])) / 2,
                702.5 if letter == "E" else 700,
                accents[letter],
            )
            {"before": letters, "after": drawn, "last": late}[order].append(sign)
        letters += drawn
        left += width
    for place in letters + late:
        sheet.drawString(*place)
    assert body(sheet.read()) == ["Émile Brüll met François"]


def test_signs_that_stand_beside_letters_are_no_accents(sheet):
    line = "Run `ls` in ~ali at 5°C, with x^2 and it´s done."
    sheet.write(line)
    assert body(sheet.read()) == [line]


@pytest.mark.parametrize(
    ("codes", "font", "text"),
    [
        ('the o\x0ece \x0cnds e\x0bects \\odd" on 3{4', "", "the office finds effects “odd” on 3–4"),
        ("the o\x1ece \x1cnds \xbf40 in Stra\xffe on 3\x154", "", "the office finds £40 in Straße on 3–4"),
        ("\x005 \x15 6=", "CMSY10", "−5 ≥ ≠"),
        ("5 m", "SymbolMT", "5 µ"),
    ],
)
def test_codes_that_a_file_does_not_name_are_read_by_their_font(codes, font, text):
    assert spelt("".join(characters_of(code, font, set(codes)) for code in codes)) == text


def test_ligatures_are_spelt_out_and_the_return_key_stays(sheet, unicode_font):
    sheet.write("Sta↵ o↵ered the ﬁrst oﬃce. Press ↵ to go on.", font=unicode_font)
    assert body(sheet.read()) == ["Staff offered the first office. Press ↵ to go on."]


def test_signs_and_powers_keep_their_meaning(tmp_path):
    document = built(tmp_path, "Give 5 μg if age ≥ 65, at −4 degrees, or 10<super>−3</super> g of 10<super>6</super>.")
    assert document.text.replace("μ", "µ") == "Give 5 µg if age ≥ 65, at −4 degrees, or 10⁻³ g of 10⁶."


def test_words_with_a_line_through_them_are_void_and_underlined_ones_are_not(tmp_path):
    line = "It opens on <strike>3 May</strike> 21 June <u>at noon</u> "
    line += "for <strike>45</strike>60 pence<strike> each</strike>."
    document = built(tmp_path, line, f"{FIRST} <strike>{SECOND}</strike> {THIRD}")
    assert body(document) == ["It opens on 21 June at noon for 60 pence.", f"{FIRST} {THIRD}"]
    assert set_aside(document) == [("struck out", "3 May 45 each"), ("struck out", SECOND)]


def test_a_reviewer_strikes_words_out_and_comments(sheet):
    _, start, end, _ = sheet.write_runs([("Helvetica", text) for text in ("The claim is ", "not ", "allowed today.")])
    corners = PDFArray([start, 709, end, 709, start, 698, end, 698])
    sheet.annotate("StrikeOut", [start, 698, end, 709], QuadPoints=corners, Contents=PDFString("Wrong way round."))
    document = sheet.read()
    assert body(document) == ["The claim is allowed today."]
    assert set_aside(document) == [("struck out", "not"), ("comment", "Wrong way round.")]


@pytest.mark.parametrize("way", ["white", "clear", "unpainted", "off the page"])
def test_text_that_cannot_be_seen_is_void(sheet, way):
    sheet.write("The pool opens in June.")
    text = sheet.beginText(-400 if way == "off the page" else 72, 650)
    text.setFillColorRGB(*[way == "white"] * 3, alpha=0 if way == "clear" else 1)
    text.setTextRenderMode(3 if way == "unpainted" else 0)
    text.textLine("The pool is closed for good.")
    sheet.drawText(text)
    document = sheet.read()
    assert body(document) == ["The pool opens in June."]
    assert set_aside(document) == [("hidden", "The pool is closed for good.")]


def test_the_invisible_text_layer_of_a_stamped_scan_is_read(sheet):
    sheet.drawInlineImage(Image.new("L", (9, 9), 250), 0, 0, 595, 842)
    text = sheet.beginText(72, 600)
    sheet.write("Received on Monday.")
    text.setTextRenderMode(3)
    text.textLine("The pool opens in June.")
    sheet.drawText(text)
    assert body(sheet.read()) == ["Received on Monday.", "The pool opens in June."]


@pytest.mark.parametrize("is_after", [False, True])
@pytest.mark.parametrize(
    "way", ["field", "radio", "glyph", "cross over glyph", "drawn cross", "typed cross", "dingbat"]
)
def test_a_box_stays_with_its_words(sheet, unicode_font, way, is_after):
    left = 300 if is_after else 72
    for top, words, is_ticked in (
        (700, "The application is granted.", False),
        (684, "The application is refused.", True),
    ):
        sheet.write(words, 90, top)
        if way == "field":
            sheet.acroForm.checkbox(name=str(top), x=left, y=top - 2, size=11, checked=is_ticked)
        elif way == "radio":
            sheet.acroForm.radio(name="decision", value=f"v{top}", x=left, y=top - 2, size=11, selected=is_ticked)
        elif "glyph" in way:
            sheet.write("☑" if is_ticked and way == "glyph" else "☐", left, top, font=unicode_font)
        else:
            sheet.rect(left, top - 1, 9, 9)
    if way == "drawn cross":
        sheet.lines([(left, 683, left + 9, 692), (left, 692, left + 9, 683)])
    elif "cross" in way:
        sheet.write("X", left + 1.2, 684)
    elif way == "dingbat":
        sheet.write("✔", left + 1, 684, size=9, font="ZapfDingbats")
    items = [(block.is_ticked, block.text.strip("☐☑ ")) for block in sheet.read().blocks]
    assert items == [(False, "The application is granted."), (True, "The application is refused.")]


def test_what_is_typed_into_a_field_is_read_in_its_place(sheet):
    parts = ("The tenant pays ", "__________", " pounds a month.")
    _, start, end, _ = sheet.write_runs([("Helvetica", text) for text in parts])
    sheet.acroForm.textfield(name="rent", value="900", x=start, y=697, width=end - start, height=14)
    assert body(sheet.read()) == ["The tenant pays 900 pounds a month."]


def test_large_and_bold_lines_are_headings_and_a_marked_note_is_set_aside(sheet):
    sheet.write("Why the wall?", top=760, size=14)
    sheet.write("2.1", top=730, font="Helvetica-Bold")
    sheet.write("Wells and what is in them", 100, 730, font="Helvetica-Bold")
    sheet.write(wrapped(FIRST, 90), top=718)
    sheet.write("¹ See the records of the board.", top=60, size=8)
    document = sheet.read()
    assert texts(document, Role.HEADING) == ["Why the wall?", "2.1 Wells and what is in them"]
    assert set_aside(document) == [("footnote", "¹ See the records of the board.")]


@pytest.mark.parametrize("layout", ["in line", "hanging", "hanging without colon", "above"])
def test_a_transcript_keeps_its_speakers(sheet, layout):
    turns = [("Ilse Annemarie Torren", FIRST), ("Dov Hallam", "No."), ("Ilse Annemarie Torren", f"Well. {SECOND}")] * 2
    turns.append(("Dov Hallam", THIRD))
    top = 740
    for number, (speaker, words) in enumerate(turns):
        lines = wrapped(f"{speaker}: {words}" if layout == "in line" else words, 70)
        if layout == "above":
            sheet.write(f"{speaker}   0:1{number}", top=top, font="Helvetica-Bold")
            top -= 12
        elif layout != "in line":
            sheet.write(speaker + (":" if layout == "hanging" else ""), top=top)
        sheet.write(lines, 200 if "hanging" in layout else 72, top)
        top -= 12 * len(lines)
    said = [(sentence.block.speaker, sentence.text) for sentence in sheet.read().sentences]
    assert said == [
        (speaker, part) for speaker, words in turns for part in words.replace("Well. ", "Well.\n").split("\n")
    ]


def test_a_sentence_knows_where_its_page_turns(sheet):
    lines = wrapped(FIRST)
    sheet.addPageLabel(0, "ROMAN_LOWER", 4)
    sheet.write(wrapped(SECOND))
    sheet.write(lines[:3], top=200)
    sheet.showPage()
    sheet.write(lines[3:])
    _, block = sheet.read().blocks
    turn = block.shift_at(block.start + FIRST.index(lines[3]))
    assert (block.text, block.page, block.page_label, turn.page, turn.page_label) == (FIRST, 1, "iv", 2, "v")


def test_a_last_column_of_a_few_words_ends_its_sentence(sheet):
    sheet.write(wrapped(FIRST.removesuffix(" the storms.")))
    sheet.write("the storms.", 300)
    assert body(sheet.read()) == [FIRST]


def test_authors_side_by_side_come_before_both_columns(sheet):
    sheet.write(["Ilse Varrow", "Orrin College"], 140, 750, size=12)
    sheet.write(["Dov Hallam", "Marsh Board"], 350, 750, size=12)
    sheet.write(wrapped(FIRST))
    sheet.write(wrapped(SECOND), 300)
    assert body(sheet.read())[-2:] == [FIRST, SECOND]


@pytest.mark.parametrize("order", ["by column", "by row", "from the right"])
def test_a_title_over_the_middle_column_comes_first_in_any_order_of_drawing(sheet, order):
    columns = [wrapped(text, 30) for text in (f"{FIRST} {THIRD}", SECOND, THIRD)]
    lines = [
        (72 + 160 * n, 700 - 16 * row, line) for n, column in enumerate(columns) for row, line in enumerate(column)
    ]
    if order != "by column":
        lines.sort(key=lambda line: -line[1] if order == "by row" else -line[0])
    sheet.write("Salt in the wells", 240, 740, size=14)
    for left, top, line in lines:
        sheet.write(line, left, top)
    assert " ".join(body(sheet.read())) == f"Salt in the wells {FIRST} {THIRD} {SECOND} {THIRD}"


def test_a_sentence_goes_on_below_a_box_at_its_side(sheet):
    lines = wrapped(f"{FIRST} {THIRD}")
    sheet.write(wrapped(SECOND), 300)
    sheet.write([*lines[:6], *wrapped(" ".join(lines[6:]), 100)])
    assert body(sheet.read()) == [f"{FIRST} {THIRD}", SECOND]


@pytest.mark.parametrize("alignment", [0, 4])
@pytest.mark.parametrize("leading", [13, 22])
def test_three_narrow_typed_columns_give_their_sentences(tmp_path, alignment, leading):
    text = f"{FIRST} The Enterprise Infrastructure Commissioners recommended extraordinary Government works. {THIRD}"
    style = BODY.clone("narrow", fontName="Courier", fontSize=11, leading=leading, alignment=alignment)
    frames = [Frame(60 + 160 * number, 500, 160, 220) for number in range(3)]
    BaseDocTemplate(str(tmp_path / "a.pdf"), pageTemplates=[PageTemplate(frames=frames)]).build(
        [Paragraph(text, style)]
    )
    assert body(read_content(tmp_path / "a.pdf").documents[0]) == [text]


@pytest.mark.parametrize("rules", ["none", "grid", "level"])
@pytest.mark.parametrize("height", ["TOP", "MIDDLE", "BOTTOM"])
def test_cells_that_are_whole_paragraphs_stay_in_their_rows(tmp_path, rules, height):
    rows = [["Finding", "Answer", "Cost"], [FIRST, SECOND, "-3"], [THIRD, "Nothing was done.", "40"]]
    style = [*RULES[rules], ("VALIGN", (0, 0), (-1, -1), height)]
    table = Table([[Paragraph(cell, BODY) for cell in row] for row in rows], [190, 190, 50], style=style)
    assert body(built(tmp_path, table)) == list(map(" | ".join, rows))


def test_a_row_that_a_page_cuts_is_whole(sheet):
    pages = [
        [FIGURES[0], ["North well", "It is fresher than the wells", "-3"]],
        [["", "on the shore.", ""], FIGURES[2]],
    ]
    for number, rows in enumerate(pages):
        if number:
            sheet.showPage()
        table = Table(rows, [90, 180, 60], style=RULES["grid"])
        table.wrapOn(sheet, 400, 100)
        table.drawOn(sheet, 72, 400)
    assert body(sheet.read())[1:] == [
        "North well | It is fresher than the wells on the shore. | -3",
        "South well | 9.1 | 4",
    ]


def test_a_last_row_by_itself_is_a_row(tmp_path):
    assert texts(built(tmp_path, Table([["Freezer", "-56 degrees", "49.5 dB"]]), FIRST), Role.TABLE)


def test_a_box_under_a_head_stays_in_its_column(sheet, unicode_font):
    rows = [["Check", "Yes", "No"], *([f"The {part} is sound.", "", "☒"] for part in ("roof", "door", "gate"))]
    table = Table(rows, [160, 50, 50], style=[("FONTNAME", (0, 0), (-1, -1), unicode_font)])
    table.wrapOn(sheet, 400, 100)
    table.drawOn(sheet, 72, 400)
    assert body(sheet.read()) == list(map(" | ".join, rows))


@pytest.mark.parametrize(("figures", "is_contents"), [([2, 3, 3], True), ([900, 40, 12], False)])
def test_dots_lead_to_pages_or_to_figures(sheet, figures, is_contents):
    rows = list(zip(["Roof", "Door", "Gate"], figures, strict=True))
    sheet.write(wrapped(FIRST, 90))
    sheet.write([f"{name} {'.' * 30} {figure}" for name, figure in rows], top=600)
    for text in (SECOND, THIRD):
        sheet.showPage()
        sheet.write(wrapped(text, 90), top=500)
    assert texts(sheet.read(), Role.TABLE) == ([] if is_contents else [f"{name} | {figure}" for name, figure in rows])


@pytest.mark.parametrize(
    ("line", "top", "size", "grey"),
    [
        ("The vote was lost.", 800, 8, 0),
        ("The offer ends on 3 May and cannot be renewed.", 50, 8, 0),
        ("* Bring a towel.", 300, 9, 0),
        ("A new wall for Orrin", 500, 22, 0.6),
    ],
)
def test_text_that_only_looks_like_furniture_is_read(sheet, line, top, size, grey):
    sheet.write(wrapped(FIRST, 90))
    sheet.setFillGray(grey)
    sheet.write(line, top=top, size=size)
    assert sorted(body(sheet.read())) == sorted([FIRST, line])


def test_an_item_with_the_number_of_its_page_is_no_header(sheet):
    sheet.write(wrapped(THIRD, 90))
    sheet.showPage()
    sheet.write(wrapped(FIRST), top=780, size=9.5)
    sheet.write("2.", 300, 780)
    sheet.write(wrapped(SECOND), 320, 780)
    sheet.write("Results", top=600)
    assert not set_aside(sheet.read())


def test_a_first_page_of_entries_is_no_cover(sheet):
    sheet.write("Harbour Board", size=20)
    sheet.write(["Decision: application refused", "Fee: 400 pounds"], top=650)
    sheet.showPage()
    sheet.write(wrapped(FIRST, 90))
    assert not set_aside(sheet.read())


def test_prose_in_a_frame_with_a_caption_is_whole(sheet):
    sheet.rect(60, 620, 400, 100)
    sheet.write(wrapped(FIRST, 68))
    sheet.write("Figure 1: The notice.", top=600)
    assert body(sheet.read()) == [FIRST, "Figure 1: The notice."]


def test_hidden_words_leave_no_gutter(tmp_path):
    hidden = '<font color="white">ask the lawyer first</font>'
    style = BODY.clone("narrow", rightIndent=150)
    lines = wrapped(FIRST, 36)
    text = "<br/>".join(line.replace(" ", f" {hidden} ", 1) for line in lines)
    assert body(built(tmp_path, Paragraph(text, style))) == [FIRST]


def test_white_words_on_a_pattern_are_read(sheet):
    sheet.setFillColorRGB(1, 1, 1)
    sheet.rect(60, 680, 300, 40, stroke=0, fill=1)
    # As with a gradient, the ground is dark though its shape's colour is given as white.
    sheet.setBlendMode("Difference")
    sheet.rect(60, 680, 300, 40, stroke=0, fill=1)
    sheet.setBlendMode("Normal")
    sheet.write("The pool opens in June.")
    assert body(sheet.read()) == ["The pool opens in June."]


def test_a_strike_takes_no_letter_of_the_word_that_it_touches(tmp_path):
    assert body(built(tmp_path, "The roof <strike>was</strike>is not safe.")) == ["The roof is not safe."]


def test_an_indented_item_lies_under_the_one_above(sheet):
    for number, (left, line) in enumerate([(72, "[ ] Roof"), (92, "- Tiles are laid."), (72, "[x] Walls")]):
        sheet.write(line, left, 700 - 14 * number)
    assert [block.depth for block in sheet.read().blocks] == [0, 1, 0]


def test_a_spaced_out_heading_gives_its_words(sheet):
    for number, letter in enumerate("ANNUAL REPORT"):
        sheet.write(letter.strip(), 72 + 13 * number, 730, size=14, font="Courier")
    sheet.write(wrapped(FIRST, 90))
    assert body(sheet.read()) == ["ANNUAL REPORT", FIRST]


@pytest.mark.parametrize(("font", "letter"), [("AAAAAA+OpenSymbol", "µ"), ("SymbolMT", "µ"), ("SegoeUISymbol", "m")])
def test_a_greek_letter_that_is_named_by_its_key_is_greek(font, letter):
    assert characters_of("m", font, None) == letter


def test_a_real_paper_keeps_its_result_and_its_table(shared_data):
    document = read_content(shared_data / "real_files/multi-column.pdf").documents[0]
    assert "our dense retriever outperforms a strong Lucene" in texts(document, Role.PARAGRAPH)[1]
    assert "irrelevant (negative) passages" in document.body.text
    assert "Natural Questions | 79,168 | 58,880 | 8,757 | 3,610" in texts(document, Role.TABLE)


@pytest.mark.parametrize(("end", "read"), [("-", "to -9 degrees"), ("- ", "to - 9 degrees")])
def test_a_minus_at_a_lines_end_joins_its_figure_and_a_dash_does_not(sheet, end, read):
    lines = [
        "The survey team came back to the marsh in the last week of ",
        f"the winter, when the air above the wells had cooled to {end}",
    ]
    sheet.write([*lines, "9 degrees or less, and measured the salt in each of them."])
    assert read in sheet.read().text


def test_a_sub_item_at_the_top_of_a_column_keeps_its_depth(sheet):
    sheet.write(textwrap.wrap(FIRST, 45))
    sheet.write("1. The roof is to be mended in the spring.", top=620)
    sheet.write("a) The tiles are on order from Orrin.", left=338)
    sheet.write("2. The door is to be painted in the summer.", left=320, top=680)
    sheet.write(textwrap.wrap(SECOND, 45), left=320, top=660)
    assert [block.depth for block in sheet.read().blocks if block.role is Role.ITEM] == [0, 1, 0]


def test_a_real_table_keeps_minus_signs_that_its_font_does_not_name(shared_data):
    document = read_content(shared_data / "real_files/embedded-images-tables.pdf").documents[0]
    assert "0 | 0.0335 | 0.0409 | −0.9393 | 0.0003 | 24.0910 | 2.8163" in texts(document, Role.TABLE)


def test_a_centred_heading_at_the_height_of_the_title_is_no_header(sheet):
    for heading, text in (("Part one", FIRST), ("Part two", SECOND)):
        sheet.drawCentredString(297, 800, heading)
        sheet.write(wrapped(text, 90), top=776, size=12)
        sheet.showPage()
    assert body(sheet.read()) == ["Part one", FIRST, "Part two", SECOND]


def test_a_last_column_of_sub_items_keeps_their_depth(sheet):
    sheet.write(wrapped(FIRST, 47))
    sheet.write("1. The roof is to be mended in the spring.", top=620)
    sheet.write(["a) The tiles are on order from Orrin.", "b) The nails have come."], left=330)
    assert [block.depth for block in sheet.read().blocks if block.role is Role.ITEM] == [0, 1, 1]


@pytest.mark.parametrize("cover", ["black", "white", "picture", "black ground", "annotation"])
def test_words_that_are_covered_are_void(sheet, cover):
    parts = ("The money went to ", "Dov Hallam", " on Monday.")
    start = 72 + sheet.stringWidth(parts[0], "Helvetica", 10)
    box = (start, 697, sheet.stringWidth(parts[1], "Helvetica", 10), 12)
    if cover == "black ground":
        sheet.rect(*box, stroke=0, fill=1)
    sheet.write("".join(parts))
    if cover == "picture":
        sheet.drawInlineImage(Image.new("L", (9, 9), 100), *box)
    elif cover == "annotation":
        sheet.annotate("Square", [start, 697, start + box[2], 709], IC=PDFArray([0, 0, 0]))
    elif cover != "black ground":
        sheet.setFillColor(cover)
        sheet.rect(*box, stroke=0, fill=1)
    document = sheet.read()
    assert body(document) == ["The money went to on Monday."]
    assert set_aside(document) == [("hidden", "Dov Hallam")]


def test_what_is_written_over_a_white_out_takes_its_place(sheet):
    _, start, end, _ = sheet.write_runs([("Helvetica", text) for text in ("The fee is £", "45", ", paid in May.")])
    sheet.write(wrapped(FIRST, 90), top=650)
    sheet.setFillColor("white")
    sheet.rect(start, 697, end - start, 12, stroke=0, fill=1)
    sheet.setFillColor("black")
    sheet.write("60", start)
    assert body(sheet.read()) == ["The fee is £60, paid in May.", FIRST]


@pytest.mark.parametrize("cover", ["highlight", "frame", "scan"])
def test_words_that_show_through_or_lie_under_their_scan_are_read(sheet, cover):
    sheet.write("The pool opens in June.")
    if cover == "scan":
        sheet.drawInlineImage(Image.new("L", (9, 9), 250), 0, 0, 595, 842)
    else:
        path = sheet.beginPath()
        path.rect(60, 690, 200, 30)
        if cover == "frame":
            path.rect(62, 692, 196, 26)
        sheet.setFillColor("yellow", alpha=1 if cover == "frame" else 0.5)
        sheet.drawPath(path, stroke=0, fill=1)
    assert body(sheet.read()) == ["The pool opens in June."]


@pytest.mark.parametrize(
    ("before", "over", "under", "read"),
    [("Add ", "1", "2", "Add 1/2"), ("Add 2", "3", "4", "Add 2 3/4"), ("Add ", "a+b", "2c", "Add (a+b)/(2c)")],
)
def test_a_stacked_fraction_is_read_in_its_line(sheet, before, over, under, read):
    _, left = sheet.write_runs([("Helvetica", before)])
    width = sheet.stringWidth(over, "Helvetica", 7) + 1
    sheet.setFontSize(7)
    sheet.drawCentredString(left + 1 + width / 2, 704, over)
    sheet.drawCentredString(left + 1 + width / 2, 696.5, under)
    sheet.setLineWidth(0.4)
    sheet.line(left + 1, 702.5, left + 1 + width, 702.5)
    sheet.write("cups of salt to the water.", left + width + 5)
    assert body(sheet.read()) == [f"{read} cups of salt to the water."]


@pytest.mark.parametrize("left", [20, 490])
@pytest.mark.parametrize("note", [["Check this."], ["See the map of", "the old wells."]])
def test_a_note_in_the_margin_comes_after_the_text(sheet, note, left):
    sheet.write(wrapped(f"{FIRST} {SECOND}", 75), 120)
    sheet.write(note, left, 676)
    assert body(sheet.read()) == [f"{FIRST} {SECOND}", " ".join(note)]


@pytest.mark.parametrize(("text", "gap"), [(FIRST, " "), (SECOND, "&nbsp;" * 4)])
def test_a_run_in_heading_is_a_heading_and_a_bold_subject_is_not(tmp_path, text, gap):
    document = built(tmp_path, f"<b>First results</b>{gap}{text}", "<b>Ann Lee</b> farms the marsh.")
    assert body(document) == ["First results", text, "Ann Lee farms the marsh."]
    assert texts(document, Role.HEADING) == ["First results"]


@pytest.mark.parametrize("rows", [FIGURES, SCORES])
def test_a_head_above_a_ruled_table_is_its_first_row(tmp_path, rows):
    document = built(tmp_path, FIRST, Table(rows, style=[("GRID", (0, 1), (-1, -1), 0.5, "black")]))
    assert texts(document, Role.TABLE) == list(map(" | ".join, rows))


def test_a_widely_justified_line_of_names_is_no_row(sheet):
    first = "The survey of the marshes was paid for by"
    right = sheet.write_runs([("Helvetica", first)])[-1]
    sheet.write("Dov Hallam,", top=688)
    sheet.write("Ilse", 152, 688)
    sheet.drawRightString(right, 688, "Varrow-Torren")
    sheet.write("Junior and the board.", top=676)
    assert body(sheet.read()) == [f"{first} Dov Hallam, Ilse Varrow-Torren Junior and the board."]


def test_a_centred_header_on_one_page_breaks_no_sentence(sheet):
    lines = wrapped(FIRST, 70)
    sheet.write(wrapped(SECOND, 70))
    sheet.write(lines[:2], top=200)
    sheet.showPage()
    sheet.write(lines[2:], top=760)
    sheet.drawCentredString(297, 800, "Salt in the wells")
    document = sheet.read()
    assert body(document) == [SECOND, FIRST]
    assert set_aside(document) == [("page header", "Salt in the wells")]


def test_a_line_that_its_frame_cuts_off_is_void(sheet):
    frame = sheet.beginPath()
    frame.rect(60, 697, 300, 20)
    sheet.clipPath(frame, stroke=0)
    sheet.write(["The pool opens in June.", "It may be sold."])
    assert set_aside(sheet.read()) == [("hidden", "It may be sold.")]


def test_the_few_line_numbers_of_a_last_page_are_set_aside(sheet):
    for first, text in ((10, f"{FIRST} {SECOND} {THIRD}"), (26, FIRST)):
        lines = wrapped(text, 44 if first == 10 else 90)
        sheet.write(map(str, range(first, first + len(lines))), 40, 600)
        sheet.write(lines, top=600)
        sheet.showPage()
    assert " ".join(body(sheet.read())) == f"{FIRST} {SECOND} {THIRD} {FIRST}"


def test_digits_that_the_font_raises_but_names_as_plain_ones_are_raised(sheet, unicode_font):
    sheet.setPageCompression(0)
    sheet.write("Since 1961² it has held 10³ tonnes.", font=unicode_font)
    file = sheet.getpdfdata()
    assert b"<00B2>" in file
    sheet.path.write_bytes(file.replace(b"<00B2>", b"<0032>").replace(b"<00B3>", b"<0033>"))
    assert read_content(sheet.path).documents[0].text == "Since 1961² it has held 10³ tonnes."


@pytest.mark.parametrize("opacity", [0, 1])
def test_words_that_are_drawn_unseen_and_then_seen_are_read(sheet, opacity):
    sheet.write(wrapped(FIRST, 90))
    for colour, alpha in (("white", opacity), ("black", 1)):
        sheet.setFillColor(colour, alpha=alpha)
        sheet.write("The pool opens in June.", top=600)
    assert body(sheet.read()) == [FIRST, "The pool opens in June."]


def test_a_thick_rule_parts_rows_and_cells_as_a_thin_one_does(tmp_path):
    thick = [("LINEBELOW", (0, 0), (-1, 0), 3, "black"), ("LINEAFTER", (0, 1), (0, -1), 3, "black")]
    rules = [("LINEBELOW", (0, 1), (-1, -1), 1, "black"), ("LINEAFTER", (1, 0), (1, -1), 1, "black")]
    table = Table(
        PLANS, style=[("BOX", (0, 0), (-1, -1), 1, "black"), ("LINEAFTER", (0, 0), (0, 0), 1, "black"), *rules, *thick]
    )
    assert body(built(tmp_path, table)) == list(map(" | ".join, PLANS))


def test_contents_without_dots_are_set_aside(tmp_path):
    contents = Table([["Wells", "2"], ["Farmers", "3"]], [300, 30])
    document = built(tmp_path, THIRD, "Contents", contents, PageBreak(), FIRST, PageBreak(), SECOND)
    assert set_aside(document) == [("table of contents", "Wells 2"), ("table of contents", "Farmers 3")]


def test_a_line_without_a_stop_does_not_run_on_past_the_next_pages_heading(sheet):
    lines = wrapped(f"{SECOND} {FIRST}", 90)[:-1]
    sheet.write(lines)
    sheet.showPage()
    sheet.write("The offer", top=730, size=16)
    sheet.write(wrapped(THIRD, 90))
    assert body(sheet.read()) == [" ".join(lines), "The offer", THIRD]


def test_columns_drawn_row_by_row_stay_apart_where_a_mark_hangs_in_their_gutter(tmp_path):
    left, right = textwrap.wrap(FIRST, 45), textwrap.wrap(SECOND, 45)
    row = max(range(min(len(left), len(right))), key=lambda row: pdfmetrics.stringWidth(left[row], "Times-Roman", 10))
    right[row] = f"“{right[row]}”"
    edge = 40 + pdfmetrics.stringWidth(left[row], "Times-Roman", 10) + 9.5
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.setFont("Times-Roman", 10)
    for number, (one, other) in enumerate(zip_longest(left, right, fillvalue="")):
        canvas.drawString(40, 700 - 12 * number, one)
        canvas.drawString(edge - 4.44 * (number == row), 700 - 12 * number, other)
    canvas.save()
    assert " ".join(body(read_content(tmp_path / "a.pdf").documents[0])) == " ".join(left + right)
