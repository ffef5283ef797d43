"""A file reads the same whether its accents are parts of their letters or stand after them."""

from unicodedata import normalize

import pytest

from bartgraphsumm.corpus.documents import read_content

TALK = "Émile: The café is shut.\n\nZoë: It opens in May.\n\nÉmile: Tell René.\n\nZoë: I will.\n"
FILES = {
    "a.txt": TALK,
    "a.md": TALK,
    "a.html": "<p>" + TALK.replace("\n\n", "<p>"),
    "a.eml": f"From: a@example.org\nSubject: Café\nContent-Type: text/plain; charset=utf-8\n\n{TALK}",
    "a.vtt": "WEBVTT\n\n00:01.000 --> 00:03.000\n<v Émile>The café is shut.\n",
    "a.rtf": "{\\rtf1 " + TALK.replace("\n\n", "\\par ") + "}",
}


@pytest.mark.parametrize("name", FILES)
def test_separate_accents_are_composed(tmp_path, name):
    def blocks(form):
        text = normalize(form, FILES[name])
        if name == "a.rtf":
            text = "".join(each if each.isascii() else f"\\u{ord(each)}?" for each in text)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_content(tmp_path / name).documents[0].blocks

    assert blocks("NFD") == blocks("NFC")
