"""Each refusal happens in a process of its own, under a cap on processor time and memory."""

import gzip
import json
import subprocess
import sys

import openpyxl
import polars as pl
import pytest
import xlsxwriter

READ = """
import os, resource, sys, threading, time
import psutil
from coburst.errors import InputError
from coburst.readers import read_stories

def watch():  # polars reserves far more address space than it uses, so RLIMIT_AS cannot serve
    while psutil.Process().memory_info().rss < 700e6:
        time.sleep(0.01)
    os._exit(9)

resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
threading.Thread(target=watch, daemon=True).start()
try:
    print(read_stories(sys.argv[1]).summary())
except InputError as error:
    print(error)
"""
STORY = '{"date": "2023-03-05", "title": "a"}\n'
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
FEED = f'<!DOCTYPE rss [<!ENTITY e0 "ha">{LAUGHS}]><rss><channel><title>&e12;</title></channel></rss>'


def far_corner(path):
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = workbook.active["XFD1048576"] = "date"
    workbook.save(path)


def one_text_in_every_cell(path):
    with xlsxwriter.Workbook(path) as workbook:
        workbook.add_worksheet().write_column(0, 0, ["a" * 32_000] * 20_000)


def one_text_in_every_row(path):
    pl.DataFrame({"date": ["2023-03-05"] * 2000}).with_columns(text=pl.lit("a" * 100_000)).write_parquet(path)


CASES = {
    "bomb.csv.gz": (lambda: gzip.compress(b"\n" * 10_000_000) * 1000, "200 times its size"),
    "line.jsonl": (lambda: b'{"text": "' + b"a" * 80_000_000, "a line over the limit of 64 MB"),
    "story.jsonl": (
        lambda: STORY.replace('"a"', json.dumps("a" * 1_000_001)).encode(),
        "over 1,000,000 characters",
    ),
    "deep.json": (lambda: b"[" * 1_000_000, "nested too deeply"),
    "deep.jsonl": (lambda: (STORY + '{"a":' * 100_000 + "1" + "}" * 100_000).encode(), "(nested too deeply)"),
    "wide.jsonl": (
        lambda: "".join(f'{{"k{n}": 1}}\n' for n in range(50_000)).encode(),
        "1,000 different fields",
    ),
    "laughs.rss": (FEED.encode, "XML entities"),
    "laughs16.rss": (lambda: FEED.encode("utf-16"), "XML entities"),
    "large.rss": (lambda: b"<rss>" + b" " * 40_000_000, "limit of 32 MB"),
    "corner.xlsx": (far_corner, "30,000,000 cells"),
    "shared.xlsx": (one_text_in_every_cell, "more than 512 MB"),
    "bomb.parquet": (one_text_in_every_row, "200 times its size"),
}


@pytest.mark.parametrize("name", CASES)
def test_input_past_a_limit_is_refused(tmp_path, name):
    make, message = CASES[name]
    path = tmp_path / name
    if path.suffix in (".xlsx", ".parquet"):
        make(path)
    else:
        path.write_bytes(make())
    result = subprocess.run([sys.executable, "-c", READ, path], capture_output=True, text=True, timeout=120)
    path.unlink()
    assert (result.returncode, result.stderr) == (0, "")
    assert message in result.stdout
