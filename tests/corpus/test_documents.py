"""Word, RTF, e-mail, subtitles, Markdown and web pages give their text, and other formats a refusal by name."""

import zipfile
from email.message import EmailMessage

import pytest

from bartgraphsumm.corpus.corpora import Corpus
from bartgraphsumm.corpus.documents import read_content
from bartgraphsumm.runtime.errors import InputError

STORY = [
    "The Skarrow ferry sailed again on Monday after nine weeks in dry dock, with forty passengers and winter feed.",
    "Engineers replaced both propellers and a cracked rudder, and the board said the work cost twice its estimate.",
    "Islanders had relied on a fishing boat for post and medicine, and the café on the pier had closed for the winter.",
]
PARAGRAPHS = "".join(f"<p>{paragraph}</p>" for paragraph in STORY)
FOOTER = "<div><p>" + "The Bulletin is written by volunteers, and printed in the post office. " * 4 + "</p></div>"
TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"


def text_of(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_content(folder / name).documents[0].body.text.strip()


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def word_text(folder, body, namespace=TRANSITIONAL):
    relation = '<Relationship Type="http://purl.oclc.org/ooxml/relationships/officeDocument" Target="/word/a.xml"/>'
    with zipfile.ZipFile(folder / "a.docx", "w") as archive:
        archive.writestr("_rels/.rels", f"<Relationships>{relation}</Relationships>")
        names = f'xmlns:w="{namespace}" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
        archive.writestr("word/a.xml", f"<w:document {names}><w:body>{body}</w:body></w:document>")
    return read_content(folder / "a.docx").documents[0].body.text


@pytest.mark.parametrize("namespace", [TRANSITIONAL, STRICT])
@pytest.mark.parametrize(
    "middle",
    [
        f"<w:ins>{run('not ')}</w:ins><w:del><w:r><w:delText>very </w:delText><w:tab/></w:r></w:del>",
        f"<w:moveFrom>{run('very ')}</w:moveFrom><w:moveTo>{run('not ')}</w:moveTo>",
        f"<w:sdt><w:sdtContent><w:smartTag>{run('not ')}</w:smartTag></w:sdtContent></w:sdt>",
        f"<w:fldSimple>{run('not ')}</w:fldSimple><w:r><w:instrText>REF x</w:instrText></w:r>",
        run("very ", "<w:vanish/>") + run("so ", "<w:strike/>") + run("not ", "<w:vanish w:val='0'/>"),
        f"{run('not ')}<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{run('Click here')}</w:sdt>",
        f"{run('not ')}<w:pPr><w:rPr><w:del/></w:rPr></w:pPr></w:p><w:p>",
    ],
    ids=["tracked", "moved", "control", "field", "hidden", "placeholder", "merged"],
)
def test_word_text_is_what_stands_once_changes_are_accepted(tmp_path, middle, namespace):
    body = f"<w:p>{run('He is ')}{middle}{run('guilty.')}</w:p>"
    assert word_text(tmp_path, body, namespace) == "He is not guilty."


def test_a_text_box_comes_once_after_its_paragraph(tmp_path):
    box = f"<w:txbxContent><w:p>{run('Ninety pupils.')}</w:p></w:txbxContent>"
    both = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    body = f"<w:p>{run('It opens ')}<w:r>{both}</w:r>{run('in May.')}</w:p>"
    assert word_text(tmp_path, body) == "It opens in May.\nNinety pupils."


def test_symbols_and_equations_keep_their_figures_true(tmp_path):
    minus, micro = (f"<w:r><w:sym w:font='Symbol' w:char='{code}'/></w:r>" for code in ("F02D", "F06D"))
    fraction = f"<w:f><w:num>{run('1')}</w:num><w:den>{run('n+2')}</w:den></w:f>"
    power = f"<w:sSup><w:e>{run('10')}</w:e><w:sup>{run('6')}</w:sup></w:sSup>"
    body = f"<w:p>{minus}{run('5 ')}{micro}{run('g is ')}{fraction}{run(' of ')}{power}</w:p>"
    assert word_text(tmp_path, body) == "−5 µg is 1/(n+2) of 10^6"


def test_a_table_of_contents_is_known_by_its_style(tmp_path):
    entry = f"<w:p><w:pPr><w:pStyle w:val='TOC2'/></w:pPr>{run('Ferry 3')}</w:p>"
    assert word_text(tmp_path, f"{entry}<w:p>{run('It sank.')}</w:p>") == "It sank."


def test_a_raised_digit_changes_no_number(tmp_path):
    raised = run("2", "<w:vertAlign w:val='superscript'/>")
    assert word_text(tmp_path, f"<w:p>{run('In 1961')}{raised}{run('.')}</w:p>") == "In 1961²."
    assert text_of(tmp_path, "a.rtf", r"{\rtf1 In 1961{\super\f0 2}.}") == "In 1961²."
    assert text_of(tmp_path, "a.md", "In 1961<sup><a href=#n>2</a></sup>.<sup>[3]</sup>") == "In 1961².[3]"


@pytest.mark.parametrize(
    "gone", [r"\deleted very \deleted0 ", r"{\v very }", r"\b\strike very {\i so }\plain ", r"{\deleted \{very\} }"]
)
def test_rtf_loses_only_what_is_deleted_or_hidden(tmp_path, gone):
    assert text_of(tmp_path, "a.rtf", "\ufeff" + r"{\rtf1{\pard He is " + gone + "not guilty.}}") == "He is not guilty."


def test_rtf_is_known_by_its_content_and_loses_its_deletions(tmp_path):
    link = r'{\field{\*\fldinst HYPERLINK "https://a.example"}{\fldrslt open}}'
    content = r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}The caf\'e9 is {\deleted not }" + link + r" \u-10179?\u-8704?.\par}"
    assert text_of(tmp_path, "a.doc", content) == "The café is open 😀."


@pytest.mark.parametrize(("name", "subtype"), [("a.eml", "plain"), ("a.txt", "html"), ("a.mhtml", "html")])
@pytest.mark.parametrize(("charset", "transfer"), [("utf-8", "base64"), ("latin-1", "quoted-printable")])
def test_an_e_mail_gives_its_body_and_names_its_attachments(tmp_path, caplog, name, subtype, charset, transfer):
    message = EmailMessage()
    message["Subject"] = "Ferry"
    body = PARAGRAPHS if subtype == "html" else "\n".join([*STORY, "-- ", "The desk"])
    message.set_content(body, subtype=subtype, charset=charset, cte=transfer)
    message.add_attachment(b"\0", "application", "pdf", filename="plan.pdf")
    assert text_of(tmp_path, name, message.as_bytes()) == "\n".join(STORY)
    assert "plan.pdf" in caplog.text


def test_an_e_mail_goes_on_after_a_picture_and_in_a_forwarded_message(tmp_path):
    forwarded = EmailMessage()
    forwarded.set_content("View this in your browser.")
    forwarded.add_alternative(PARAGRAPHS, subtype="html")
    message = EmailMessage()
    message.set_content("Here is the pier.")
    message.add_attachment(b"\0", "image", "png", disposition="inline")
    message.add_attachment("And the news.", disposition="inline")
    message.add_attachment(forwarded, disposition="inline")
    assert text_of(tmp_path, "a.eml", message.as_bytes()).split("\n") == ["Here is the pier.", "And the news.", *STORY]


@pytest.mark.parametrize(
    ("option", "body"), [("", "> Will \n> you? \nOn \nMonday.\n Yes."), ("; DelSp=Yes", "On  \nMon \nday.\nYes.")]
)
def test_flowed_mail_is_joined_as_its_sender_wrote_it(tmp_path, option, body):
    content = f"Content-Type: text/plain; format=flowed{option}\n\n{body}\n-- \nThe desk"
    assert text_of(tmp_path, "a.eml", content) == "On Monday.\nYes."


@pytest.mark.parametrize(("declared", "true"), [("us-ascii", "utf-8"), ("ISO-8859-1", "cp1252")])
def test_an_e_mail_may_name_the_wrong_charset(tmp_path, declared, true):
    content = f"Content-Type: text/plain; charset={declared}\n\nThe café’s open."
    assert text_of(tmp_path, "a.eml", content.encode(true)) == "The café’s open."


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        (
            "a.srt",
            "1\r\n00:00:01,000 --> 00:00:02,000\r\n[wind]\r\n<i>It sank</i>\r\n\r\n"
            "2\r\n00:00:02,000 --> 00:00:03,000\r\nin\r\n1961.\r\n",
            "It sank in 1961.",
        ),
        (
            "a.txt",
            "WEBVTT\n\nNOTE by hand\n\na/1\n00:01.000 --> 00:02.000 align:start\n<v Orla>It sank</v>\n\n"
            "a/2\n00:02.000 --> 00:03.000\n<v Orla>It sank\ntoday.</v>\n\n00:03.000 --> 00:04.000\n<v Benno>Q&amp;A.",
            "Orla: It sank today.\nBenno: Q&A.",
        ),
        (
            "a.vtt",
            "WEBVTT\n\n00:01.000 --> 00:02.000\nOrla Lund: It sank\n\n00:02.000 --> 00:03.000\nOrla Lund: today.\n\n"
            "00:03.000 --> 00:04.000\nBenno: Did\n\n00:04.000 --> 00:05.000\nit?",
            "Orla Lund: It sank today.\nBenno: Did it?",
        ),
        ("a.txt", "0:00\nit sank\n0:03\nin the\n0:00:07\nfog", "it sank in the fog"),
        ("a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Orla>Did it?</v>\n<v Benno>No.", "Orla: Did it?\nBenno: No."),
        ("a.txt", "[00:00.000 --> 00:04.000]  It sank\n[00:04.000 --> 00:08.000]  today.", "It sank today."),
        ("a.txt", "[00:00:01] Orla: Did it?\n\n[00:00:05] Benno: No.", "Orla: Did it?\nBenno: No."),
    ],
    ids=["SubRip", "WebVTT", "Zoom", "pasted", "two voices", "Whisper", "stamped"],
)
def test_subtitles_give_what_is_said(tmp_path, name, content, text):
    assert text_of(tmp_path, name, content) == text


def test_markdown_keeps_the_prose_in_html_and_in_indented_blocks(tmp_path):
    content = (
        "+++\ntitle = 1\n\n+++\n<div align=center><p>One &amp;\nall.</p><p>Two.</p></div>\n\n<!-- no -->\n\n"
        "    Three is *indented*.\n\nFour is ~~not~~ `a<b`.[^1]<br>Five.\n\n    x = f(1).\n\n[^1]: A note."
    )
    lines = [" ".join(line.split()) for line in text_of(tmp_path, "a.md", content).split("\n")]
    assert lines == ["One & all.", "Two.", "Three is indented.", "Four is a<b.", "Five."]


def test_markdown_keeps_a_tag_that_is_a_word_and_loses_its_extensions(tmp_path):
    content = "## Tags {#tags}\n\n> [!NOTE]\n> Use <title> or <s>.\n\n{% toc %}\n\n- [x] Done.\n\n[^1]: A\n    note."
    assert text_of(tmp_path, "a.md", content) == "Tags\nUse <title> or <s>.\n[x] Done."


def test_markdown_gives_the_words_of_call_outs_and_of_links_between_notes(tmp_path):
    content = '::: note\nSee [[Pier|the pier]].\n:::\n\n!!! warning "Careful"\n\n    The [[ferry]] sank.\n'
    assert text_of(tmp_path, "a.md", content) == "See the pier.\nCareful\nThe ferry sank."


def test_a_page_keeps_the_prose_that_is_folded_away(tmp_path):
    page = f"<article>{PARAGRAPHS * 2}<details><summary>More</summary>{STORY[0].upper()}</details></article>"
    assert STORY[0].upper() in text_of(tmp_path, "a.html", page)


def test_a_scraped_fragment_loses_its_tags(tmp_path):
    assert text_of(tmp_path, "a.txt", PARAGRAPHS) == "\n".join(STORY)
    (tmp_path / "a.csv").write_text(f'text\n"{PARAGRAPHS}"', encoding="utf-8")
    assert [cluster.texts for cluster in Corpus([tmp_path / "a.csv"])] == [("\n".join(STORY),)]


@pytest.mark.parametrize("ending", ["<p>It sank. © AP</p>", "<article><p>It sank.</p><p>© AP</p></article>"])
def test_a_notice_of_rights_takes_none_of_the_article_with_it(tmp_path, ending):
    assert "It sank." in text_of(tmp_path, "a.html", f"<article>{PARAGRAPHS}{ending}</article>")


@pytest.mark.parametrize("holder", ["body", "div"])
def test_a_page_that_marks_no_article_keeps_its_lists_and_headings(tmp_path, holder):
    menu = "<ul><li><a href=/>Home</a><li><a href=/n>News</a></ul>"
    advice = "<h2>Advice</h2><ol><li>Mend the pier.<ul><li>Use oak.</ul><li><p>Buy a boat.</p></ol>"
    text = text_of(tmp_path, "a.html", f"<{holder}>{menu}{PARAGRAPHS}{advice}<h3>Links</h3>{menu}</{holder}>")
    assert text.split("\n") == [*STORY, "Advice", "1. Mend the pier.", "Use oak.", "2. Buy a boat."]


@pytest.mark.parametrize("rest", ["<p>{}</p>", "<div>Advertisement</div><div class=part><p>{}</p></div>"])
def test_an_article_may_go_on_after_its_first_block(tmp_path, rest):
    ending = "The board will refund every season ticket by the end of March."
    page = f"<div class=part><h1>Ferry</h1>{PARAGRAPHS}</div>{rest.format(ending)}"
    assert text_of(tmp_path, "a.html", page).endswith(ending)


def test_an_article_without_paragraphs_is_not_lost_to_a_footer_with_one(tmp_path):
    page = f"<table><tr><td><a href=/>Home</a><td>{'<br><br>'.join(STORY)}</table>{FOOTER}"
    assert "\n".join(STORY) in text_of(tmp_path, "a.html", page)


@pytest.mark.parametrize(
    "page",
    [
        f"<table><tr><td><a href=/>Home</a><td><h1>Ferry</h1>{PARAGRAPHS}</table>{FOOTER}",
        "<table>" + "".join(f"<tr><td>{paragraph}" for paragraph in STORY) + f"</table><footer>{FOOTER}</footer>",
        f"<div class=with-sidebar><h1>Ferry</h1>{PARAGRAPHS}</div><footer>{FOOTER}</footer>",
        "".join("<font><div>" * 200 + f"<p>{paragraph}" for paragraph in STORY),
        f"<html><body><p>{STORY[0]}</body></html><p>{STORY[1]}<del>Not so.</del><p>{STORY[2]}\x08",
        f"<div>{PARAGRAPHS}</div><div><p>The Bulletin is written by volunteers.</p><p>© 2019 The Bulletin</p></div>",
        f"<div><div><h1>Ferry</h1>{PARAGRAPHS}</div></div>{FOOTER}",
    ],
    ids=["cell", "rows", "sidebar", "unclosed", "closed early", "copyright", "unmarked"],
)
def test_a_page_gives_its_whole_article_and_no_footer(tmp_path, page):
    assert text_of(tmp_path, "a.html", page).removeprefix("Ferry\n") == "\n".join(STORY)


@pytest.mark.parametrize(
    ("name", "content", "format_name"),
    [
        ("a.doc", b"\xd0\xcf\x11\xe0\0", "Word 97"),
        ("a.odt", b"PK\x03\x04\0", "OpenDocument"),
        ("a.xlsx", b"PK\x03\x04\0", "Excel"),
        ("a.tex", "% notes\n\\documentclass{article}", "LaTeX"),
        ("feed", '<?xml version="1.0"?><rss/>', "XML"),
        ("a.xml", "<story>It sank.</story>", "XML"),
        ("a.mbox", "From desk@a.example Mon Mar  4 09:00:00 2024\nMIME-Version: 1.0\n", "mailbox"),
        ("a.srt", "1\nno time\n", "subtitles are damaged"),
    ],
)
def test_other_formats_are_refused_by_name(tmp_path, name, content, format_name):
    with pytest.raises(InputError, match=f"{name}.*{format_name}"):
        text_of(tmp_path, name, content)


@pytest.mark.parametrize(
    ("text", "is_english"),
    [
        ("La commission a adopté un plan national de transport pour la construction des routes.", False),
        ("Die Fähre fuhr am Montag nach neun Wochen im Trockendock wieder. Ingenieure ersetzten beide.", False),
        ("渡轮在干船坞停留九周后于周一恢复航行。工程师更换了两个螺旋桨。", False),
        ("Stocks fell sharply in Tegucigalpa as investors weighed rising rates: https://a.example/qzx/wvkj", True),
        (STORY[0], True),
    ],
    ids=["French", "German", "Chinese", "terse", "plain"],
)
def test_text_that_is_not_english_gets_a_warning(tmp_path, caplog, text, is_english):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    list(Corpus([tmp_path / "a.txt"]))
    assert ("a.txt is probably not English" in caplog.text) != is_english
