"""Rows of text as a terminal table, CSV, Markdown or LaTeX. Whatever a cell holds stays text."""

import csv
import io
import re
from collections.abc import Sequence

FORMS = ("table", "csv", "markdown", "latex")
Rows = Sequence[Sequence[str]]

_LATEX = {"\\": "textbackslash", "~": "textasciitilde", "^": "textasciicircum", "<": "textless", ">": "textgreater"}
_LATEX |= {"|": "textbar"}
_NUMBER = re.compile(r"-?[0-9.]+(e-?[0-9]+)?")


def render(rows: Rows, form: str, notes: Sequence[str] = ()) -> str:
    """The first row is the header. CSV leaves out the `notes`."""
    rows, notes = [[_one_line(cell) for cell in row] for row in rows], [_one_line(note) for note in notes]
    if form == "csv":
        stream = io.StringIO()
        csv.writer(stream, lineterminator="\n").writerows([map(_no_formula, row) for row in rows])
        return stream.getvalue().rstrip("\n")
    if form == "markdown":
        header, *body = ("| " + " | ".join(map(_markdown, row)) + " |" for row in rows)
        rule = "|---|" + "--:|" * (len(rows[0]) - 1)
        return "\n".join([header, rule, *body, *(f"\n{_markdown(note)}" for note in notes)])
    if form == "latex":
        header, *body = (" & ".join(map(_latex, row)) + r" \\" for row in rows)
        opening = r"\begin{tabular}{l" + "r" * (len(rows[0]) - 1) + "}"
        lines = [opening, r"\hline", header, r"\hline", *body, r"\hline", r"\end{tabular}"]
        return "\n".join([*lines, *(f"% {note}" for note in notes)])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join([*("  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in rows), *notes])


def _one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _no_formula(cell: str) -> str:
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(cell) else cell


def _markdown(cell: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", cell)


def _latex(cell: str) -> str:
    cell = re.sub(r"[\\~^<>|&%$#_{}]", lambda m: f"\\{_LATEX[m[0]]}{{}}" if m[0] in _LATEX else f"\\{m[0]}", cell)
    # After a line break, LaTeX would take these for that command's options.
    return "{}" + cell if cell.startswith(("[", "*")) else cell
