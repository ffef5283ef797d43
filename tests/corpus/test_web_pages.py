"""A screenplay on a page is read whole, and its lines keep their numbers in the file."""

import pytest

from bartgraphsumm.corpus.documents import read_content

HEAD = '<html><head><meta charset="iso-8859-1"><script>\nif (a<b) write("<pre>")\n</script></head><body\nclass=x>\n'
SCENE = [(5, "INT. CAFÉ - DAY"), (7, "MAUD"), (8, "Tea & toast.")]


def numbered_lines(tmp_path, page):
    (tmp_path / "a.html").write_text(page, encoding="utf-8")
    return [(line.line, line.text) for line in read_content(tmp_path / "a.html", screenplay=True).lines]


@pytest.mark.parametrize(
    "body",
    [
        "Home<pre><b>INT. CAFÉ - DAY\n</b>\n<b>    MAUD\n</b>  Tea &amp; toast.</pre>Top scripts<!-- </pre> -->",
        "<PRE><b>INT. CAF&Eacute; - DAY\n\n<b>MAUD\nTea & toast.",
        "<pre>INT. CAFÉ - DAY\n<!-- a\nb --><b>MAUD</b>\n<i>Tea &#38; toast.",
        "<pre>INT. CAFÉ - DAY\n<b></b\n>MAUD\nTea & toast.</pre>",
        "<font><pre>INT. CAFÉ - DAY</font>\n<table>\nMAUD</body></html>\nTea & toast.</pre>Top scripts",
        "<pre>INT. CAFÉ - DAY</pre>\n<hr>\n<pre>MAUD\nTea & toast.</pre>",
        "<p>INT. CAFÉ - DAY</p>\n\n<p>MAUD<br>\nTea & toast.</p>",
        "<div>" * 5000 + "<pre>INT. CAFÉ - DAY\n\nMAUD\nTea & toast.</pre>",
    ],
    ids=["bold", "unclosed", "comment", "split tag", "stray tags", "two blocks", "paragraphs", "deep"],
)
def test_markup_changes_neither_a_line_nor_its_number(tmp_path, body):
    assert numbered_lines(tmp_path, HEAD + body) == SCENE


def test_a_bracket_in_the_text_swallows_nothing(tmp_path):
    page = "<pre>If x <y, run.\nI <3 you.\n<b>Write &amp;lt; for it.</b></pre>"
    assert numbered_lines(tmp_path, page) == [(1, "If x <y, run."), (2, "I <3 you."), (3, "Write &lt; for it.")]


def test_lines_that_share_a_line_of_the_file_share_its_number(tmp_path):
    assert numbered_lines(tmp_path, "\nMAUD<br>Tea.") == [(2, "MAUD"), (2, "Tea.")]


def test_text_past_the_parsers_usual_limits_is_kept(tmp_path):
    page = "<pre>" + (" " * 160 + "\n") * 70_000 + "THE END</pre>"
    assert numbered_lines(tmp_path, page) == [(70_001, "THE END")]
