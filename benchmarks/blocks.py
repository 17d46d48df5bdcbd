"""Print every figure of docs/blocks.md, beside SimAlign and eflomal.

    python benchmarks/blocks.py DATA SCORER [--peers PYTHON] [--only accuracy|robustness|speed]

DATA holds tsinghua.txt, pud.txt, their .gold.jsonl keys and news.tsv.gz. SCORER is score.py. PYTHON belongs
to an environment of its own with `simalign` and `eflomal` installed.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from coburst.blocks import align_blocks, mine_sentences, read_sentence_pairs
from coburst.blocks.writing import as_json
from coburst.languages.grammar import CHINESE, ENGLISH

HALVES = {"all": slice(None), "odd lines (tuned on)": slice(0, None, 2), "even lines": slice(1, None, 2)}
SIMALIGN_SAMPLE = 100
SIMALIGN = """
import json, sys, time, simalign
aligner = simalign.SentenceAligner("google-bert/bert-base-multilingual-cased", matching_methods="i")
pairs, wall, cpu = json.load(sys.stdin), time.perf_counter(), time.process_time()
links = [[list(map(int, link)) for link in aligner.get_word_aligns(*pair)["itermax"]] for pair in pairs]
print(json.dumps([links, time.perf_counter() - wall, time.process_time() - cpu]))
"""
# A small process of its own, since a child's peak memory starts at its parent's.
TIMER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print([time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024])
"""


def lines(path):
    return path.read_text(encoding="utf-8").splitlines()


def saved(name, rows):
    (scratch / name).write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")
    return scratch / name


def score(name, records, part=slice(None)):
    """The scorer's figures for the JSON `records` of one part of a data set."""
    gold = saved("gold", lines(options.data / f"{name}.gold.jsonl")[part])
    command = [sys.executable, options.scorer, "blocks", gold, saved("found", records)]
    return json.loads(subprocess.check_output(command))


def aer(links, part=slice(None)):
    return score("tsinghua", [json.dumps({"blocks": [], "links": each}) for each in links], part)["aer"]


def timed(*command):
    """Seconds by the clock, seconds of processor time, and peak megabytes."""
    return json.loads(subprocess.check_output([sys.executable, "-c", TIMER, *command]).splitlines()[-1])


def accuracy():
    for name in ("tsinghua", "pud"):
        pairs = read_sentence_pairs(options.data / f"{name}.txt")
        runs = {"default": {}, "--train news": {"train": news}, "--method paper": {"method": "paper"}}
        for label, settings in runs.items():
            records = list(map(as_json, align_blocks(pairs, tokenized=True, **settings)))
            for half, part in HALVES.items():
                print(f"{name}, {label}, {half}:", score(name, records[part], part))
            if label == "default":
                calibration(name, records)
    even = HALVES["even lines"]
    pairs = read_sentence_pairs(options.data / "tsinghua.txt")[even]
    alone = [as_json(result) for pair in pairs for result in align_blocks([pair], tokenized=True)]
    print("tsinghua, each pair alone, even lines:", score("tsinghua", alone, even))


def calibration(name, records):
    even = HALVES["even lines"]
    for low, high in ((0, 0.5), (0.5, 0.8), (0.8, 0.95), (0.95, 2)):
        kept = [
            json.dumps(record | {"blocks": [b for b in record["blocks"] if low <= b["score"] < high]})
            for record in map(json.loads, records[even])
        ]
        figures = score(name, kept, even)
        shown = {key: figures[key] for key in ("pair_precision", "blocks_per_sentence")}
        print(f"{name}, even lines, blocks scored from {low} to {min(high, 1)}:", shown)


def robustness():
    whole = [pair for pair in news if pair.source.endswith("。") and pair.target.endswith(".")]
    pairs = whole[7::12]
    for side, language in enumerate(("Chinese", "English")):
        padded = [list(pair[:2]) for pair in pairs]
        for k in range(0, len(pairs), 4):
            padded[k][side] += " " + pairs[k - len(pairs) // 2][side]
        clean = [
            all(
                (result.source, result.target)[side].offsets[block[1 + side][1] - 1][1] <= len(pair[side])
                for block in result.blocks
                if block.source and block.target
            )
            for pair, result in list(zip(pairs, align_blocks(map(tuple, padded)), strict=True))[::4]
        ]
        print(f"extra {language} sentence wholly unaligned: {sum(clean)} of {len(clean)}")

    # Neighbouring sentences come from one document, so those that do not match still share their subject.
    runs = [news[k : k + 8] for k in range(32, len(news) - 8, 64)]
    stories = [("\n".join(p.source for p in run[:5]), "\n".join(p.target for p in run[3:])) for run in runs]
    shared = [pair for run in runs for pair in run[3:5]]
    found = [
        next(
            (pair for pair in shared if each.source.text in pair.source and each.target.text in pair.target),
            None,
        )
        for each in mine_sentences(stories)
    ]
    precision, recall = sum(map(bool, found)) / len(found), len(set(found) - {None}) / len(shared)
    print(f"mined from {len(stories)} made-up story pairs: precision {precision:.3f}, recall {recall:.3f}")


def speed():
    coburst = (sys.executable, "-m", "coburst", "blocks", "--output", scratch / "out.jsonl")
    single = saved("one.txt", [f"{news[1].source} ||| {news[1].target}"])
    timed(*coburst, single)  # Compiles the loops, if this is the first run.
    print("coburst, one pair: {:.1f} s, {:.1f} s of CPU, {:.0f} MB".format(*timed(*coburst, single)))
    wall, cpu, memory = timed(*coburst, options.data / "news.tsv.gz")
    print(f"coburst, news: {wall:.1f} s, {cpu:.1f} s of CPU, {memory:.0f} MB, {len(news) / wall:.0f} pairs/s")
    if not options.peers:
        return
    cut = [(CHINESE.cut(pair.source).tokens, ENGLISH.cut(pair.target).tokens) for pair in news]
    tsinghua = [
        (p.source.split(), p.target.split()) for p in read_sentence_pairs(options.data / "tsinghua.txt")
    ]

    def compare(peer, pairs, peer_wall, peer_cpu):
        ratios = (
            len(news) / ours / (pairs / theirs) for ours, theirs in ((wall, peer_wall), (cpu, peer_cpu))
        )
        print(
            f"{peer}, {pairs} pairs: {peer_wall:.1f} s, {peer_cpu:.1f} s of CPU,",
            f"{pairs / peer_wall:.1f} pairs/s;",
            "coburst is {:.1f} times as fast, {:.1f} by CPU".format(*ratios),
        )

    sample = cut[:: len(cut) // SIMALIGN_SAMPLE][:SIMALIGN_SAMPLE]
    compare("SimAlign (without its start-up)", len(sample), *simalign(sample)[1:])
    part = slice(1, 2 * SIMALIGN_SAMPLE, 2)
    ours = [result.links for result in align_blocks(joined(tsinghua), tokenized=True)]
    print(f"AER on {SIMALIGN_SAMPLE} even lines: SimAlign {aer(simalign(tsinghua[part])[0], part)},", end=" ")
    print(f"coburst {aer(ours[part], part)}")
    links, peer_wall, peer_cpu = eflomal(tsinghua + cut)
    compare("eflomal", len(links), peer_wall, peer_cpu)
    print("AER of eflomal, trained on news and tsinghua:", aer(links[: len(tsinghua)]))


def joined(pairs):
    return [(" ".join(source), " ".join(target)) for source, target in pairs]


def simalign(pairs):
    output = subprocess.check_output([options.peers, "-c", SIMALIGN], input=json.dumps(pairs).encode())
    return json.loads(output.splitlines()[-1])


def eflomal(pairs):
    """Both directions, joined by grow-diag."""
    text = saved("eflomal.txt", [f"{source} ||| {target}".lower() for source, target in joined(pairs)])
    files = scratch / "forward", scratch / "reverse"
    wall, cpu, _ = timed(options.peers.with_name("eflomal-align"), "-i", text, "-f", files[0], "-r", files[1])
    forward, reverse = (
        [{tuple(map(int, link.split("-"))) for link in line.split()} for line in lines(file)]
        for file in files
    )
    return list(map(grow_diag, forward, reverse)), wall, cpu


def grow_diag(forward, reverse):
    links, size = forward & reverse, -1
    while size < (size := len(links)):
        for i, j in sorted((forward | reverse) - links):
            is_new = all(i != a for a, _ in links) or all(j != b for _, b in links)
            if is_new and any(abs(i - a) <= 1 and abs(j - b) <= 1 for a, b in links):
                links.add((i, j))
    return sorted(links)


if __name__ == "__main__":
    sections = {section.__name__: section for section in (accuracy, robustness, speed)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--peers", type=Path)
    parser.add_argument("--only", choices=sections)
    options = parser.parse_args()
    news = read_sentence_pairs(options.data / "news.tsv.gz")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for name in [options.only] if options.only else sections:
            sections[name]()
