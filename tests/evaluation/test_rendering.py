import pytest

from bartgraphsumm.evaluation.rendering import render

ROWS = [["system", "F1", "p"], ["a_b", "007.50", ""], ["=c\nd", "1e3", "0.10"]]
EXPECTED = {
    "table": ["system      F1     p", "a_b     007.50", "=c d       1e3  0.10", "a_note"],
    "csv": ["system,F1,p", "a_b,007.50,", "'=c d,1e3,0.10"],
    "markdown": [
        "| system | F1 | p |",
        "|---|--:|--:|",
        r"| a\_b | 007.50 |  |",
        "| =c d | 1e3 | 0.10 |",
        "",
        r"a\_note",
    ],
    "latex": [
        r"\begin{tabular}{lrr}",
        r"\hline",
        r"system & F1 & p \\",
        r"\hline",
        r"a\_b & 007.50 &  \\",
        r"=c d & 1e3 & 0.10 \\",
        r"\hline",
        r"\end{tabular}",
        "% a_note",
    ],
}


@pytest.mark.parametrize("form", EXPECTED)
def test_cells_are_escaped_but_never_read_as_numbers(form):
    assert render(ROWS, form, ["a_note"]).split("\n") == EXPECTED[form]
