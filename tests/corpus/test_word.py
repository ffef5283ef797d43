"""A .docx reads as its page shows: what is taken back is void, and boxes, symbols and numbers stay what they are."""

import datetime
import zipfile

import pytest

from bartgraphsumm.corpus.documents import read_content
from bartgraphsumm.runtime.errors import InputError

NAMES = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
STRIKE, RAISED = "<w:strike/>", "<w:vertAlign w:val='superscript'/>"
SYMBOL = "<w:rFonts w:ascii='Symbol' w:hAnsi='Symbol'/>"


@pytest.fixture
def read(tmp_path):
    def read(body, **parts):
        with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
            archive.writestr("_rels/.rels", '<all><one Type="/officeDocument" Target="a.xml"/></all>')
            archive.writestr("a.xml", f"<w:document {NAMES}><w:body>{body}</w:body></w:document>")
            relations = "".join(f'<one Type="/{kind}" Target="{kind}.xml"/>' for kind in parts)
            archive.writestr("_rels/a.xml.rels", f"<all>{relations}</all>")
            for kind, content in parts.items():
                archive.writestr(f"{kind}.xml", f"<w:{kind} {NAMES}>{content}</w:{kind}>")
        return read_content(tmp_path / "a.docx").documents[0]

    return read


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, form=""):
    return f"<w:p><w:pPr>{form}</w:pPr>{''.join(each if each[:1] == '<' else run(each) for each in runs)}</w:p>"


def setting(name, value):
    return f"<w:{name} w:val='{value}'/>"


def style(name, properties="", base="", form=""):
    content = f"{setting('basedOn', base)}<w:pPr>{form}</w:pPr><w:rPr>{properties}</w:rPr>"
    return f"<w:style w:styleId='{name}'>{content}</w:style>"


def field(instruction, result="", data=""):
    begin = f"<w:r><w:fldChar w:fldCharType='begin'><w:ffData>{data}</w:ffData></w:fldChar></w:r>"
    separate, end = (f"<w:r><w:fldChar w:fldCharType='{kind}'/></w:r>" for kind in ("separate", "end"))
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{result and separate + run(result)}{end}"


def symbol(font, code):
    return f"<w:r><w:sym w:font='{font}' w:char='{code}'/></w:r>"


def control(properties, content):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def row(*cells, form=""):
    return f"<w:tr><w:trPr>{form}</w:trPr>{''.join(f'<w:tc>{paragraph(cell)}</w:tc>' for cell in cells)}</w:tr>"


def level(depth, pattern, kind="decimal", more=""):
    content = setting("start", 1) + setting("numFmt", kind) + setting("lvlText", pattern) + more
    return f"<w:lvl w:ilvl='{depth}'>{content}</w:lvl>"


def scheme(number, *levels, overrides=""):
    listing = f"<w:num w:numId='{number}'>{setting('abstractNumId', number)}{overrides}</w:num>"
    return f"<w:abstractNum w:abstractNumId='{number}'>{''.join(levels)}</w:abstractNum>{listing}"


def listed(depth=0, number=1):
    return f"<w:numPr>{setting('ilvl', depth)}{setting('numId', number)}</w:numPr>"


def set_aside(document):
    return [(block.reason, block.text) for block in document.blocks if block.reason]


@pytest.mark.parametrize(
    ("gone", "reason"),
    [
        (run("45", STRIKE), "struck out"),
        (run("4", "<w:dstrike/>") + run("5", "<w:b/><w:dstrike/>"), "struck out"),
        (run("45", "<w:vanish/>"), "hidden"),
        (run("45", setting("rStyle", "Older")), "struck out"),
        ("<w:del><w:r><w:delText>45</w:delText></w:r></w:del>", "deleted"),
        (f"<w:moveFrom>{run('45')}</w:moveFrom>", "moved elsewhere"),
        (control("<w:showingPlcHdr/>", run("45")), "placeholder"),
    ],
)
def test_what_is_taken_back_follows_its_paragraph_with_a_reason(read, gone, reason):
    document = read(paragraph("Pay ", gone, "60 pounds."), styles=style("Old", STRIKE) + style("Older", base="Old"))
    assert (document.body.text, set_aside(document)) == ("Pay 60 pounds.", [(reason, "45")])


@pytest.mark.parametrize(
    ("before", "struck", "after", "text"),
    [
        ("Pay ", "45", " 60.", "Pay 60."),
        ("Pay 60 ", "or 45", ".", "Pay 60."),
        ("Pay [", "45", "] 60.", "Pay 60."),
        ("Pay 60 [", "or 45", "].", "Pay 60."),
        ("Pay ", "45", " .5 each.", "Pay .5 each."),
        ("Pay in 2020", " or ", "60 pounds.", "Pay in 2020 60 pounds."),
        ("Pay £", "4.50", "6.", "Pay £6."),
        ("Pay 1,", "2.5", "500.", "Pay 1,500."),
        ("It is −", "4.5", "6.", "It is −6."),
        ("Its colo", "u", "r fades.", "Its color fades."),
    ],
)
def test_struck_words_leave_neither_a_gap_nor_a_new_word(read, before, struck, after, text):
    assert read(paragraph(before, run(struck, STRIKE), after)).body.text == text


def test_a_run_may_turn_off_what_its_paragraph_s_style_turns_on(read):
    styles = style("Old", STRIKE) + style("Older", base="Old") + style("Loop", base="Loop")
    runs = "Void. ", run("Kept.", setting("strike", 0))
    body = paragraph(*runs, form=setting("pStyle", "Older")) + paragraph("Plain.", form=setting("pStyle", "Loop"))
    assert read(body, styles=styles).body.text == "Kept.\nPlain."


def test_an_earlier_format_and_a_struck_paragraph_mark_take_nothing_back(read):
    earlier = run("It stands.", f"<w:rPrChange><w:rPr>{STRIKE}</w:rPr></w:rPrChange>")
    assert read(paragraph(earlier, form=f"<w:rPr>{STRIKE}</w:rPr>")).body.text == "It stands."


def test_a_deleted_row_and_struck_words_leave_their_table(read):
    rows = row("Adult", run("4", STRIKE) + run("5")) + row("Dog", "1", form="<w:del/>")
    document = read(f"<w:tbl>{rows}</w:tbl>")
    assert document.body.text == "Adult | 5"
    assert set_aside(document) == [("struck out", "4"), ("deleted", "Dog"), ("deleted", "1")]


def test_a_figure_stays_under_its_head_among_merged_cells(read):
    wide = f"<w:tc><w:tcPr>{setting('gridSpan', 2)}</w:tcPr>{paragraph('Total')}</w:tc>"
    rows = row("Item", "2023", "2024") + row("Milk", "", "7") + f"<w:tr>{wide}<w:tc>{paragraph('9')}</w:tc></w:tr>"
    assert read(f"<w:tbl>{rows}</w:tbl>").text == "Item | 2023 | 2024\nMilk | | 7\nTotal | | 9"


def check_box(is_ticked, sign):
    return control(f"<w:checkbox>{setting('checked', int(is_ticked))}</w:checkbox>", sign)


@pytest.mark.parametrize(
    ("empty", "ticked"),
    [
        (check_box(False, run("☐")), check_box(True, run("☒"))),
        (check_box(False, run("○")), check_box(True, run("●"))),
        (check_box(False, ""), check_box(True, "")),
        (symbol("Wingdings", "F0A8"), symbol("Wingdings", "F0FE")),
        (symbol("Wingdings 2", "00A3"), symbol("Wingdings 2", "0052")),
        (run("o", "<w:rFonts w:ascii='Wingdings'/>"), run("ý", "<w:rFonts w:hAnsi='Wingdings'/>")),
        (field("FORMCHECKBOX", data="<w:checkBox/>"), field("", "X", "<w:checkBox><w:checked/></w:checkBox>")),
    ],
)
@pytest.mark.parametrize("layout", ["lines", "line", "after", "cells"])
def test_each_sort_of_box_stays_with_its_words(read, empty, ticked, layout):
    granted, refused = "The stall is granted.", "The stall is refused."
    body = {
        "lines": paragraph(empty, granted) + paragraph(ticked, refused),
        "line": paragraph(empty, granted, ticked, refused),
        "after": paragraph(granted, empty) + paragraph(refused, ticked),
        "cells": f"<w:tbl>{row(empty, granted)}{row(ticked, refused)}</w:tbl>",
    }[layout]
    assert [(block.is_ticked, block.text.strip(" ☐☑☒")) for block in read(body).blocks] == [
        (False, granted),
        (True, refused),
    ]


WHITE, NAVY = setting("color", "FFFFFF"), "<w:shd w:val='clear' w:fill='1F3864'/>"
SECRET = paragraph(run("Secret", WHITE))


def table(content, form="", cell_form=""):
    return f"<w:tbl><w:tblPr>{form}</w:tblPr><w:tr><w:tc><w:tcPr>{cell_form}</w:tcPr>{content}</w:tc></w:tr></w:tbl>"


@pytest.mark.parametrize(
    ("body", "is_seen"),
    [
        (SECRET, False),
        (paragraph("Secret", form=setting("pStyle", "White")), False),
        (paragraph(run("Secret", "<w:color w:val='000000' w:themeColor='background1'/>")), False),
        (paragraph(run("Secret", setting("highlight", "black"))), False),
        (table(SECRET, cell_form="<w:shd w:val='clear' w:fill='auto'/>"), False),
        (paragraph(run("Secret", WHITE + NAVY)), True),
        (paragraph(run("Secret", WHITE + setting("highlight", "darkBlue"))), True),
        (paragraph(run("Secret", WHITE + "<w:outline/>")), True),
        (paragraph(run("Secret", "<w:shd w:fill='000000'/>")), True),
        (paragraph(run("Secret", WHITE), form=setting("pStyle", "Dark")), True),
        (table(SECRET, cell_form=NAVY), True),
        (table(table(SECRET), NAVY), True),
        (table(SECRET, setting("tblStyle", "Dark")), True),
        (paragraph(f"<w:r><w:rPr>{WHITE}</w:rPr><w:txbxContent>{SECRET}</w:txbxContent></w:r>"), True),
        (paragraph("<w:r><w:anchor behindDoc='1'><w:wrapNone/></w:anchor></w:r>") + SECRET, True),
    ],
)
def test_text_in_the_colour_of_its_ground_is_hidden(read, body, is_seen):
    document = read(paragraph("It is so.") + body, styles=style("White", WHITE) + style("Dark", form=NAVY))
    assert ("Secret" in document.body.text, set_aside(document)) == (is_seen, [("hidden", "Secret")] * (not is_seen))


def test_white_text_leaves_a_blank(read):
    assert read(paragraph("Pay", run("x", WHITE), "60", run(" ", WHITE), "(net).")).body.text == "Pay 60 (net)."


def indent(left, first_line=0):
    return f"<w:ind w:left='{left}' w:firstLine='{first_line}'/>"


@pytest.mark.parametrize(
    ("item", "following", "depth"),
    [
        (paragraph("☐ Renew."), paragraph("It rises.", form=indent(360)), 1),
        (paragraph("☐ Renew."), paragraph("<w:r><w:tab/></w:r>", "It rises."), 1),
        (paragraph("☐ Renew."), paragraph("It rises.", form=listed()), 1),
        (paragraph("☐ Renew."), paragraph("It rises.", form=indent(566.9291)), 1),
        (paragraph("☐ Renew."), paragraph("It rises.", form=indent(5040)), 0),
        (paragraph("☐ Renew.", "<w:r><w:br/><w:tab/></w:r>", "It rises."), "", 1),
        (paragraph("(a)\tRenew.", form=indent(720, -720)), paragraph("It rises.", form=indent(720)), 1),
        (paragraph("☐ Renew.", form=indent(360)), paragraph("It rises.", form=indent(360)), 0),
        (paragraph("Renew.", form=listed()), paragraph("It rises.", form=setting("pStyle", "Later")), 1),
        (paragraph("Renew.", form=listed()), paragraph("It rises.", form=indent(0, 720)), 0),
        (paragraph("So.", form=indent(720)) + paragraph("☐ Renew."), paragraph("It rises.", form=indent(720)), 0),
    ],
)
def test_a_paragraph_that_is_indented_under_an_item_lies_deeper(read, item, following, depth):
    numbering = scheme(1, level(0, "•", "bullet", "<w:pPr><w:ind w:left='720' w:hanging='360'/></w:pPr>"))
    document = read(item + following + paragraph("Sign."), numbering=numbering, styles=style("Later", form=indent(720)))
    assert [block.depth for block in document.blocks[-3:]] == [0, depth, 0]


@pytest.mark.parametrize(
    ("bullet", "text"), [("\uf0a8", "☐ Lifts"), ("\uf0fe", "☑ Lifts"), ("\uf0fc", "✓ Lifts"), ("\uf0d8", "Lifts")]
)
def test_a_bullet_stays_if_it_is_a_box(read, bullet, text):
    numbering = scheme(1, level(0, bullet, "bullet", "<w:rPr><w:rFonts w:ascii='Wingdings'/></w:rPr>"))
    assert read(paragraph("Lifts", form=listed()), numbering=numbering).text == text


def test_a_drop_down_gives_its_choice_and_an_empty_field_nothing(read):
    menu = f"<w:ddList>{setting('result', 1)}{setting('listEntry', 'fit')}{setting('listEntry', 'unfit')}</w:ddList>"
    body = paragraph("He is ", field("FORMDROPDOWN", data=menu), ". Why: ", "Click or tap here to enter text.")
    assert read(body).body.text == "He is unfit. Why:"


@pytest.mark.parametrize(
    ("micro", "at_least"),
    [
        (run("m", SYMBOL), run("³", SYMBOL)),
        (run("µ", SYMBOL), run("≥", SYMBOL)),
        (run("m", setting("rStyle", "Greek")), run("\uf0b3", setting("rStyle", "Greek"))),
        (run("\uf06d"), run("\uf0b3")),
        (symbol("Symbol", "F06D"), symbol("Symbol", "00B3")),
        (field('SYMBOL 109 \\f "Symbol" \\s 12'), "<w:fldSimple w:instr='SYMBOL 0xB3 \\f Symbol'/>"),
    ],
)
def test_the_symbol_font_gives_its_signs(read, micro, at_least):
    body = paragraph("Give 5 ", micro, "g if age ", at_least, " 65.")
    assert read(body, styles=style("Greek", SYMBOL)).text == "Give 5 µg if age ≥ 65."


@pytest.mark.parametrize("fonts", ["w:ascii='Segoe UI Symbol'", "w:cs='Symbol'", "w:hAnsi='Symbol'"])
def test_letters_that_are_not_set_in_symbol_stay(read, fonts):
    assert read(paragraph(run("Give 5 mg.", f"<w:rFonts {fonts}/>"))).text == "Give 5 mg."


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (["10", run("-", RAISED + SYMBOL), run("6", RAISED)], "10⁻⁶"),
        (["10", run("6", setting("position", 6))], "10⁶"),
        (["At 80 ", run("o", RAISED), "C"], "At 80 °C"),
        (["Total ", run("60", setting("position", 6))], "Total 60"),
        (["101", run("2", setting("vertAlign", "subscript"))], "101₂"),
        (
            ["2", run("n", RAISED), " on the 2", run("nd", RAISED), " at 5", run("o", RAISED), "C"],
            "2^n on the 2nd at 5°C",
        ),
        (["At ", "<w:r><w:noBreakHyphen/></w:r>", "5 or \u20116 de\xadgrees"], "At -5 or -6 degrees"),
        (["1", f"<w:f><w:num>{run('1')}</w:num><w:den>{run('2')}</w:den></w:f>"], "1 1/2"),
        (["2", f"<w:d><w:e>{run('n+1')}</w:e></w:d>"], "2(n+1)"),
    ],
)
def test_no_figure_runs_into_another_or_loses_its_sign(read, runs, text):
    assert read(paragraph(*runs)).text == text


ARTICLES = level(0, "Article %1", "upperRoman")
RESTART = f"<w:lvlOverride w:ilvl='0'>{setting('startOverride', 1994)}</w:lvlOverride>"
LETTERED = f"<w:lvlOverride w:ilvl='0'>{level(0, '(%1)', 'lowerLetter')}</w:lvlOverride>"


@pytest.mark.parametrize(
    ("numbering", "depths", "markers"),
    [
        (scheme(1, ARTICLES, level(1, "%1.%2", more="<w:isLgl/>")), "001", "Article I,Article II,2.1"),
        (scheme(1, ARTICLES, level(1, "%2.", more=setting("lvlRestart", 0))), "0101", "Article I,1.,Article II,2."),
        (scheme(1, level(0, "%1."), level(1, "%1.%2")), "101", "1.1,2.,2.1"),
        (scheme(1, ARTICLES, overrides=RESTART), "00", "Article MCMXCIV,Article MCMXCV"),
        (scheme(1, ARTICLES, overrides=LETTERED), "00", "(a),(b)"),
        (scheme(1, level(0, "%1", "ordinal")), "0000", "1st,2nd,3rd,4th"),
        (scheme(1, level(0, "Part %1", "cardinalText")), "00", "Part One,Part Two"),
        (
            scheme(1, setting("numStyleLink", "Law")) + scheme(2, setting("styleLink", "Law"), ARTICLES),
            "0",
            "Article I",
        ),
    ],
)
def test_automatic_numbers_are_those_that_word_shows(read, numbering, depths, markers):
    document = read("".join(paragraph("It is so.", form=listed(depth)) for depth in depths), numbering=numbering)
    assert [(block.marker, str(block.depth)) for block in document.blocks] == list(
        zip(markers.split(","), depths, strict=True)
    )


@pytest.mark.parametrize(
    ("instructions", "text"),
    [
        (["LISTNUM", "LISTNUM"], "1. Do (a) this (b) this\n(c) Go."),
        (["LISTNUM Law \\l 2 \\s 4", "listnum"], "1. Do (d) this (e) this\n(f) Go."),
        (["LISTNUM NumberDefault \\l 6", "LISTNUM"], "1. Do (i) this (ii) this\n(a) Go."),
        (['LISTNUM "LegalDefault"', "LISTNUM \\l 2"], "1. Do 1. this 1.1. this\n(a) Go."),
    ],
)
def test_fields_within_a_line_count_on_in_their_list(read, instructions, text):
    numbering = scheme(1, setting("name", "Law"), level(0, "%1."), level(1, "(%2)", "lowerLetter"))
    body = paragraph("Do", *(run(" ") + field(each) + run(" this") for each in instructions), form=listed())
    assert read(body + paragraph("Go.", form=listed(1)), numbering=numbering).text == text


@pytest.mark.parametrize(
    ("kind", "numbers"), [("AUTONUM", "1. 1. 2. 2."), ("AUTONUMLGL", "1. 1.1. 1.2. 2."), ("AUTONUMOUT", "I. A. B. II.")]
)
def test_older_number_fields_count_under_their_headings(read, kind, numbers):
    heading = paragraph(field(kind), " Rent", form=setting("outlineLvl", 0))
    clause = paragraph(f"<w:del>{field(kind)}</w:del>", field(kind), " It is due.")
    assert [block.text.split()[0] for block in read(heading + 2 * clause + heading).blocks] == numbers.split()


def test_a_number_may_have_a_cell_to_itself_unless_it_is_hidden_or_merged_away(read):
    def numbered(words, form=""):
        cell = f"<w:tc><w:tcPr>{form}</w:tcPr>{paragraph(form=listed())}</w:tc>"
        return f"<w:tr>{cell}<w:tc>{paragraph(words)}</w:tc></w:tr>"

    body = paragraph(form=listed() + "<w:rPr><w:vanish/></w:rPr>")
    body += f"<w:tbl>{numbered('Pay.')}{numbered('Do so monthly.', '<w:vMerge/>')}{numbered('Keep a dog.')}</w:tbl>"
    text = read(body, numbering=scheme(1, level(0, "%1."))).text
    assert [line.strip("| ") for line in text.splitlines()] == ["2. Pay.", "Do so monthly.", "3. Keep a dog."]


def test_a_style_may_number_its_paragraphs_and_a_whole_clause_is_no_heading(read):
    numbering = scheme(1, level(0, "%1."), level(1, "%1.%2", more=setting("pStyle", "Heading2")))
    styles = style("Heading1", form=f"<w:numPr>{setting('numId', 1)}</w:numPr>") + style("Heading2", base="Heading1")
    body = paragraph("Pets", form=setting("pStyle", "Heading1"))
    body += paragraph("The tenant may keep a dog.", form=setting("pStyle", "Heading2"))
    body += paragraph("Notes", form=setting("pStyle", "Heading1") + listed(number=0))
    assert [(block.role.value, block.text) for block in read(body, numbering=numbering, styles=styles).blocks] == [
        ("heading", "1. Pets"),
        ("item", "1.1 The tenant may keep a dog."),
        ("heading", "Notes"),
    ]


def test_a_struck_clause_keeps_its_number_and_a_deleted_one_gives_it_up(read):
    body = paragraph(run("A cat.", STRIKE), form=listed())
    body += paragraph(f"<w:del>{run('A rat.')}</w:del>", form=listed() + "<w:rPr><w:del/></w:rPr>")
    body += paragraph("A dog.", form=listed()) + paragraph("See clause ", field("REF dog \\r", "\u200e2"), ".")
    document = read(body, numbering=scheme(1, level(0, "%1.")))
    assert document.body.text == "2. A dog.\nSee clause 2."
    assert set_aside(document) == [("struck out", "1. A cat."), ("deleted", "A rat.")]


def test_what_surrounds_the_text_is_named_and_a_letterhead_may_give_the_date(read):
    parts = {kind: paragraph(kind.title()) for kind in ("footer", "footnotes", "endnotes", "comments")}
    document = read(paragraph("It is so."), header=paragraph("3 March 2021"), **parts)
    reasons = ["page header", "page footer", "footnote", "endnote", "comment"]
    assert [reason for reason, _ in set_aside(document)] == reasons
    assert (document.body.text, document.date) == ("It is so.", datetime.date(2021, 3, 3))


def test_a_struck_date_is_not_the_document_s(read):
    document = read(paragraph(run("3 March 2021", STRIKE)) + paragraph("9 June 2021") + paragraph("It is so."))
    assert document.date == datetime.date(2021, 6, 9)


def test_a_drop_cap_starts_its_word(read):
    assert read(paragraph("T", form="<w:framePr w:dropCap='drop'/>") + paragraph("he end.")).text == "The end."


def test_endless_nesting_is_refused(read):
    with pytest.raises(InputError, match=r"a\.docx"):
        read(paragraph("<w:ins>" * 1500 + "</w:ins>" * 1500))
