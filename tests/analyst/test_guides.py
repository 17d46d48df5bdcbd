"""The commands of the README and of each user's page work as they are printed, and print what is shown."""

import re
import shlex

import pytest
from analyst.shell import ROOT, cypher, run

from coburst import Coburst
from coburst.jobs.compiling import listed_kernels

WHOLE_LEXICON = True
#: Indented commands, and perhaps some columns and rows of what the last one prints.
_EXAMPLE = re.compile(r"((?:^    .+\n)+)(?:\n```\n([^`]*)```)?", re.MULTILINE)


@pytest.fixture(scope="module")
def checkout(server, tmp_path_factory):
    with Coburst() as coburst:
        cypher(coburst, "MATCH (node) DETACH DELETE node")
    folder = tmp_path_factory.mktemp("checkout")
    (folder / "examples").symlink_to(ROOT / "examples")
    return folder


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/for-*.md"))], ids=lambda x: x.name
)
def test_a_page_goes_from_files_to_an_answer(checkout, page, monkeypatch):
    monkeypatch.chdir(checkout)
    ran = 0
    for commands, shown in _EXAMPLE.findall(page.read_text("utf-8")):
        for program, *arguments in map(shlex.split, commands.splitlines()):
            if program == "coburst":
                done, ran = run(*arguments), ran + 1
                assert done.code == 0, (arguments, done.err)
        if shown:
            header, *rows = (re.split("  +", line) for line in shown.splitlines() if line != "...")
            columns, *printed = (line.split("\t") for line in done.out.splitlines())
            cells = [[row[columns.index(name)] for name in header] for row in printed]
            assert all(row in [list(filter(None, each)) for each in cells] for row in rows), done.out
    assert ran > 2


def test_the_kernels_that_a_first_run_compiles_ahead_are_those_that_it_needs(checkout):
    run("run", ROOT / "examples/zh.jsonl", ROOT / "examples/en.jsonl")
    used = [bool(kernel) and types in kernel.signatures for kernel, types in listed_kernels()]
    assert sum(used) > 0.75 * len(used), "run scripts/list_kernels.py"
