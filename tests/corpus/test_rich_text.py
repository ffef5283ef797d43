"""RTF reads as its page shows, in the ways that Word, WordPad, TextEdit and LibreOffice write it."""

import pytest

from bartgraphsumm.corpus.documents import read_content
from bartgraphsumm.runtime.errors import InputError

FONTS = (
    r"{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset2{\*\panose 05050102}Symbol{\*\falt Arial};}"
    r"{\f2\fcharset2 Wingdings;}{\f3\fcharset238 Arial CE;}{\f4\fcharset128 Mincho;}{\f5\fcharset77 Geneva;}}"
)
STYLES = r"{\stylesheet{Normal;}{\s1\sbasedon0 heading 1;}{\s3 toc 1;}{\*\cs1 Old;}}"


@pytest.fixture
def read(tmp_path):
    def read(body, head=r"\ansi\deff0" + FONTS + STYLES):
        # WordPad ends a file with a null byte.
        (tmp_path / "a.rtf").write_bytes((r"{\rtf1" + head + body + "}\r\n\0").encode())
        return read_content(tmp_path / "a.rtf").documents[0]

    return read


def roles(document):
    return [(block.reason or block.role.value, block.text) for block in document.blocks]


def field(instruction, result=""):
    return r"{\field{\*\fldinst {" + instruction + r"}}{\fldrslt " + result + "}}"


@pytest.mark.parametrize(
    ("gone", "reason"),
    [
        (r"{\strike 45}", "struck out"),
        (r"\striked1 45\striked0 ", "struck out"),
        (r"\strike \strikec0 45\strike0\striked0 ", "struck out"),
        (r"{\strike {\b {\i 4}}5}", "struck out"),
        (r"\v 45\plain ", "hidden"),
        (r"{\deleted\revauthdel1 45\par}", "deleted"),
        (r"{\mvf 45}", "moved elsewhere"),
    ],
)
def test_what_is_taken_back_follows_its_paragraph_with_a_reason(read, gone, reason):
    assert roles(read(f"Pay {gone}60 pounds.")) == [("paragraph", "Pay 60 pounds."), (reason, "45")]


def test_an_inner_group_may_turn_a_strike_off(read):
    assert read(r"{\strike Void. {\strike0 Kept.} Void.\par Void.}").body.text == "Kept."


@pytest.mark.parametrize(
    ("micro", "at_least"),
    [
        (r"{\f1 m}", r"{\f1\'b3}"),
        (r"\f1 m\f0 ", r"\loch\af1\hich\f1 \'b3\plain "),
        (r"{\f1\u-3987\'6d}", r"{\f1\u61619?}"),
        (r"{\f1\uc0\u181 }", r"{\f1\uc0\u8805 }"),
        (field(r'SYMBOL 109 \\f "Symbol" \\s 10', r"\f1\fs20"), field(r'SYMBOL 179 \\f "Symbol"', r"\f1\'b3")),
        ("µ", "≥"),
    ],
)
def test_the_symbol_font_gives_its_signs(read, micro, at_least):
    assert read(f"Give 5 {micro}g if age {at_least} 65.").text == "Give 5 µg if age ≥ 65."


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"{\f3 \'a3\'f3d\'9f} {\f4 \'83A\'93\'8c} {\f5 caf\'8e} \'93CAF\'c9\'94", "Łódź ア東 café “CAFÉ”"),
        (r"\uc2\u26481\'93\'8c{\uc0\u8805 5}\u8804??6 \uc1\u8212\emdash 7", "東≥5≤6 —7"),
        (r"{\upr{Lodz}{\*\ud{\u321?odz}}}", "Łodz"),
        (r"At \_5 de\-grees, 10{\super -6}, 10{\up6 3}, H\sub 2\nosupersub O", "At -5 degrees, 10⁻⁶, 10³, H₂O"),
        (r"{\mmath{\*\moMath{\mf{\mfPr{\mtype lin}}{\mnum{\mr 1}}{\mden{\mr 2}}}}{\mmathPict{\pict 00}}}", "1/2"),
        (r"A{\pict\bin4 }{\'} \{b\} {{\NeXTGraphic a.png \width9}\'ac}c", "A {b} c"),
        (r"One.\par}Two.", "One.\nTwo."),
        ("{\n  \\*\\company Orrin}{\\aftnsep -}One.", "One."),
    ],
)
def test_characters_are_read_by_their_code_page_and_figures_stay(read, body, text):
    assert read(body).text == text


def test_the_document_s_code_page_holds_where_a_font_has_none(read):
    assert read(r"\'a3\'f3d\'9f", head=r"\ansi\ansicpg1250").text == "Łódź"


def form(kind, settings):
    return field(kind + r" {\*\datafield 6500}{\*\formfield{" + settings + "}}")


@pytest.mark.parametrize(
    ("empty", "ticked"),
    [
        (form("FORMCHECKBOX", r"\fftype1\ffres25\ffdefres0"), form("FORMCHECKBOX", r"\fftype1\ffres25\ffdefres1")),
        (form("FORMCHECKBOX", r"\fftype1\ffres0\ffdefres1"), form("FORMCHECKBOX", r"\fftype1\ffres1\ffdefres0")),
        (field("FORMCHECKBOX"), r"\u9746?"),
        (r"{\f2 o}", r"{\f2\'fe}"),
        (r"{\listtext\f2\'a8\tab}", r"{\listtext\f2\u-3842?\tab}"),
    ],
)
def test_each_sort_of_box_stays_with_its_words(read, empty, ticked):
    blocks = read(rf"{empty} It is granted.\par {ticked} It is refused.\par").blocks
    assert [(block.is_ticked, block.text[2:]) for block in blocks] == [
        (False, "It is granted."),
        (True, "It is refused."),
    ]


COLORS = r"{\colortbl;\red255\green255\blue255;\red0\green0\blue0;}"


@pytest.mark.parametrize(
    ("body", "is_seen"),
    [
        (r"{\cf1 Secret}", False),
        (r"\cb1\cf1 Secret", False),
        (r"{\highlight2 Secret}", False),
        (r"\trowd\clcbpat2\cellx9\cellx19\intbl a\cell\cf1 Secret\cell\row", False),
        (r"\trowd\clcbpat2\cellx9\intbl a\cell\row\pard\cf1 Secret", False),
        (r"\trowd\cellx9\clcbpat2\cellx19\intbl a\cell\cf1 Secret\cell\row", True),
        (r"\trowd\clcbpat2\cellx9\cf1 Secret\cell\row", True),
        (r"\cf1\plain Secret", True),
        (r"\cf1\highlight2 Secret", True),
        (r"\cbpat2\cf1 Secret", True),
        (r"{\shp{\*\shpinst{\shptxt\cf1 Secret}}}", True),
        (r"{\shp{\*\shpinst\shpfblwtxt1}}\cf1 Secret", True),
        (r"{\*\expandedcolortbl;\cssrgb\cname textColor;;}\cf1 Secret", True),
    ],
)
def test_text_in_the_colour_of_its_ground_is_hidden(read, body, is_seen):
    assert ("Secret" in read(COLORS + r"It is so.\par" + body).body.text) == is_seen


def test_a_file_that_is_all_white_is_read(read):
    assert read(COLORS + r"\cf1 It is so.").body.text == "It is so."


def test_a_paragraph_that_is_indented_under_an_item_lies_deeper(read):
    document = read(r"{\listtext\f2\'a8\tab}\fi-360\li720 Renew.\par\pard\li720 It rises.\par\pard Sign.")
    assert [block.depth for block in document.blocks] == [0, 1, 0]


LISTS = (
    r"{\*\listtable{\list{\listlevel\levelnfc0{\leveltext\'02\'00.;}}{\listlevel\levelnfc4{\leveltext\'03(\'01);}}"
    r"{\listname Law;}\listid7}}{\*\listoverridetable{\listoverride\listid7\ls1}"
    r"{\listoverride\listid7{\lfolevel\listoverridestartat\levelstartat5}\ls2}}"
)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (rf"{{\listtext 1.\tab}}\ls1 Do {field('LISTNUM')} this {field('LISTNUM')} too.", "1. Do (a) this (b) too."),
        ("Do " + field(r"LISTNUM Law \\l 2 \\s 4") + " this.", "Do (d) this."),
        (f"Do {field('LISTNUM', 'ix)')} this.", "Do ix) this."),
        (rf"{field('AUTONUM')} Pay.\par {field('AUTONUM')} Go.", "1. Pay.\n2. Go."),
        (r"\ls1 Pay.\par\ilvl1 Soon.\par\pard\ls2 Go.", "1. Pay.\n(a) Soon.\n5. Go."),
    ],
)
def test_numbers_that_the_file_does_not_hold_are_counted(read, body, text):
    assert read(LISTS + body).text == text


def test_a_drop_down_gives_its_choice(read):
    menu = form("FORMDROPDOWN", r"\fftype2\ffres1{\*\ffname Fit}\ffdefres0{\*\ffl fit}{\*\ffl unfit}")
    assert read(f"He is {menu}.").text == "He is unfit."


@pytest.mark.parametrize(
    "body",
    [
        r"{\listtext\pard\plain\f0 1.\tab}\pard\ls1 Pay.\par{\listtext\pard\plain 2.\tab}Keep a dog.\par",
        r"\pard{\pntext\f0 1.\tab}{\*\pn\pnlvlbody\pndec{\pntxta.}}Pay.\par{\pntext\f0 2.\tab}Keep a dog.\par",
        "\\ls1\\ilvl0{\\listtext\t1.\t}Pay.\\\n{\\listtext\t2.\t}Keep a dog.\\\n",
        r"\trowd{\listtext 1.\tab}\pard\intbl\cell Pay.\cell\row{\listtext 2.\tab}\cell Keep a dog.\cell\row",
        r"{\listtext\v 1\tab}{\v\par}{\listtext 1.\tab}Pay.\par{\listtext 2.\tab}Keep a dog.\par",
    ],
    ids=["Word", "WordPad", "TextEdit", "cells", "hidden"],
)
def test_items_keep_their_numbers(read, body):
    document = read(body + r"\pard{\pntext\f1\'b7\tab}A bullet.\par See clause 2.")
    assert roles(document) == [
        ("item", "1. Pay."),
        ("item", "2. Keep a dog."),
        ("item", "A bullet."),
        ("paragraph", "See clause 2."),
    ]


def test_headings_tables_and_what_surrounds_the_text_are_marked(read):
    body = (
        r"{\info{\title Draft}}{\header\pard Board\par}{\headerf\pard Board\par}{\footerr\pard Page 1\par}"
        r"\pard\s3 Fares 1\par\pard\s1 Is it fair?\par\pard\outlinelevel1 Fares\par"
        r"\trowd\cellx1\cellx2\pard\intbl Adult\cell {\strike 4}5\cell\row"
        r"\trowd\cellx1\cellx2\pard\intbl Child\cell 2\cell\row"
        r"\pard It rose{\super\chftn}{\footnote\pard\chftn In May.}{\*\footnote\ftnalt See the log.} "
        r"{\*\atnauthor Ann}{\*\annotation Did it?}{\shp{\*\shpinst{\sp{\sn a}}{\shptxt A box.\par}}{\shprslt A box.}}"
        r"twice.\par"
    )
    assert roles(read(body)) == [
        ("table of contents", "Fares 1"),
        ("heading", "Is it fair?"),
        ("heading", "Fares"),
        ("table", "Adult | 5"),
        ("struck out", "4"),
        ("table", "Child | 2"),
        ("paragraph", "It rose twice."),
        ("paragraph", "A box."),
        ("page header", "Board"),
        ("page footer", "Page 1"),
        ("footnote", "In May."),
        ("endnote", "See the log."),
        ("comment", "Did it?"),
    ]


def test_a_figure_stays_under_its_head_among_merged_cells(read):
    body = r"\trowd\cellx10\cellx20\cellx30 Item\cell 2023\cell 2024\cell\row Milk\cell\cell 7\cell\row"
    body += r"\trowd\cellx20\cellx30 Total\cell 9\cell\row"
    assert read(body).text == "Item | 2023 | 2024\nMilk | | 7\nTotal | | 9"


def test_only_a_file_that_is_cut_short_gives_a_warning(read, caplog):
    assert (read("It is so.").text, caplog.text) == ("It is so.", "")
    assert read(r"It is {\b not").text == "It is not"
    assert "a.rtf: this RTF file is cut short" in caplog.text


def test_endless_nesting_is_refused(read):
    with pytest.raises(InputError, match=r"a\.rtf.* damaged"):
        read("{" * 5000 + "a" + "}" * 5000)
