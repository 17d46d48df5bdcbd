"""Right-to-left text on a terminal."""

import pytest

from coburst.cli.options import print_rows
from coburst.cypher.term_search import tidy
from coburst.escaping import isolated

DOHA, CAIRO, TITLE = "الدوحة", "القاهرة", "قمة G20 في 3 مدن"


@pytest.mark.parametrize(
    ("line", "marked"),
    [
        (f"{DOHA}  0.950  {CAIRO}", f"<{DOHA}>  0.950  <{CAIRO}>"),
        (f"{DOHA} → {CAIRO} (ar, 3 stories)", f"<{DOHA}> → <{CAIRO}> (ar, 3 stories)"),
        (f"ar: {DOHA}, {CAIRO}\n{TITLE}", f"ar: <{DOHA}>, <{CAIRO}>\n<{TITLE}>"),
        ("Doha \u202e0.950", "Doha 0.950"),
    ],
)
def test_each_cell_keeps_its_place(line, marked):
    assert isolated(line) == marked.replace("<", "\u2067").replace(">", "\u2069")


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_gets_the_marks_and_a_name_copied_from_one_is_found(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr("sys.stdout.isatty", lambda: is_terminal)
    print_rows(["source", "score"], [[DOHA, 0.95]])
    cell = capsys.readouterr().out.splitlines()[1].split()[0]
    assert (cell != DOHA, tidy(cell)) == (is_terminal, DOHA)
