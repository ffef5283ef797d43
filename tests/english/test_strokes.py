"""Combining strokes take words back."""

import pytest

from bartgraphsumm import Document, Role, read


def struck(text):
    return "".join(f"{character}\u0336" for character in text)


@pytest.mark.parametrize(
    ("text", "in_force"),
    [
        (f"It costs {struck('45')} 60.", "It costs 60."),
        (f"It costs ${struck('45')}60.", "It costs $60."),
        (f"It costs {struck('45 ')}60.", "It costs 60."),
        ("It costs \u03364\u03365 60.", "It costs 60."),
        (f"It costs \u0336{struck('45')} 60.", "It costs 60."),
        (f"It is shut {struck('for')} {struck('good')}.", "It is shut."),
        (f"{struck('It is shut.')} It is open.", "It is open."),
        (f"- [ ] {struck('Paint it.')}\n- [ ] Mend it.", "- [ ] Mend it."),
    ],
)
def test_struck_words_leave_the_body(text, in_force):
    assert Document(text).body.text == in_force


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_struck_words_follow_their_block_as_void(tmp_path, name):
    (tmp_path / name).write_text(f"It opens on {struck('3 May')} 21 June.", encoding="utf-8")
    assert [(block.role, block.text, block.reason) for block in read(tmp_path / name).blocks] == [
        (Role.PARAGRAPH, "It opens on 21 June.", ""),
        (Role.VOID, "3 May", "struck out"),
    ]
