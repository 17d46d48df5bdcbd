"""What every command owes its users. The commands are discovered, so that a new one is held to it, too."""

import re
import shlex
import subprocess
import sys

import pytest
import typer
from analyst.shell import ROOT, load_examples, run

from coburst import Coburst
from coburst.cli.app import app


def _commands(group, path=()):
    for name, command in group.commands.items():
        yield " ".join((*path, name)), command
        if hasattr(command, "commands"):
            yield from _commands(command, (*path, name))


run("--help")  # registers them
COMMANDS = dict(_commands(typer.main.get_command(app)))


def naming_streams(source, target):
    """A command line for each command that names a stream which must exist."""
    values = {"source": source, "target": target, "stream": source, "kind": "translations"}
    values["file"] = ROOT / "examples" / "zh.jsonl"
    lines = [
        ["lookup", "甲", "--stream", source],
        ["query", "doubtful", f"source={source}", f"target={target}"],
    ]
    for name, command in COMMANDS.items():
        needed = [
            each.name for each in command.params if each.required and each.param_type_name == "argument"
        ]
        if "source" in needed or needed == ["stream"]:
            lines.append([name, *(values.get(each, "甲") for each in needed)])
    return lines


@pytest.mark.parametrize("name", COMMANDS)
def test_help_is_one_line_and_an_example_that_parses(name):
    done = run(*name.split(), "--help")
    assert (done.code, done.err) == (0, "")
    assert "Example: " in done.out
    summary, *_, example = COMMANDS[name].help.strip().split("\n\n")
    assert re.fullmatch(r"[A-Z][^\n]*\.", summary)
    words = shlex.split(re.split(r" [|<>] ", example.partition("coburst ")[2])[0])
    assert words[: len(name.split())] == name.split()
    if not hasattr(COMMANDS[name], "commands"):
        COMMANDS[name].make_context(name, words[len(name.split()) :])
    assert all(each.help for each in COMMANDS[name].params)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_docs_name_every_command(name):
    docs = " ".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert re.search(rf"coburst {name}\b", docs), f"no page of docs/ has `coburst {name}`"


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "coburst", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Example: " in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"neo4j", "numpy", "polars", "rich"}


def test_a_wrong_option_exits_with_2():
    for arguments in (["lookup"], ["lookup", "甲", "--bogus"], ["bogus"]):
        done = run(*arguments)
        assert (done.code, done.out) == (2, "")


def test_an_empty_database_gets_one_helpful_line(database):
    line = "There are no streams yet. Load one: coburst load FILE --stream NAME\n"
    assert run("streams") == (0, "", line)
    for arguments in [*naming_streams("zh", "en"), ["lookup", "甲"], ["query", "stories", "term=甲"]]:
        assert run(*arguments) == (1, "", f"coburst: {line}"), arguments


def test_a_mistyped_stream_lists_the_real_ones_and_a_missing_step_is_named(database):
    load_examples(Coburst(database))
    line = "coburst: There is no stream 'cn'. The streams are: en, zh\n"
    for arguments in naming_streams("cn", "en"):
        assert run(*arguments) == (1, "", line), arguments
    for arguments in naming_streams("zh", "cn"):
        if "cn" in arguments:
            assert run(*arguments) == (1, "", line), arguments
    for arguments in (["report"], ["export", "translations"]):
        done = run(*arguments, "zh", "en")
        assert (done.code, done.err.endswith("coburst decipher zh en\n")) == (1, True)
