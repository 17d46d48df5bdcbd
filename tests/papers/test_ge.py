"""The batched code against the equations of Ge et al., written out loop by loop."""

import random

import numpy as np
import polars as pl
import pytest
from networks import best, deciphered, lexicon_of, network_of

from coburst.decipher.pairs import Pairs
from coburst.decipher.seeds import find_seeds
from coburst.evaluation.translations import in_memory
from coburst.papers import ge
from coburst.settings import Settings

NOTHING = Pairs.of(np.empty(0, int), np.empty(0, int))
WORDS = {"кот": "cat", "дом": "house", "река": "river", "мост": "bridge"}
UNKNOWN = {
    "марко": "marco",
    "лима": "lima",
    "берна": "bern",
    "котик": "cat",
    "домой": "house",
    "зуб": "tooth",
}


def table_distance(a, b, combine):
    table = [[None] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(len(a) + 1):
        for j in range(len(b) + 1):
            table[i][j] = combine(table, i, j, i and j and a[i - 1] == b[j - 1])
    return table[-1][-1]


def levenshtein(t, i, j, same):
    return min(t[i - 1][j] + 1, t[i][j - 1] + 1, t[i - 1][j - 1] + (not same)) if i and j else i + j


def common_subsequence(t, i, j, same):
    return max(t[i - 1][j], t[i][j - 1], t[i - 1][j - 1] + same) if i and j else 0


def nodes_of(network):
    bursts = network.bursts
    return [
        (network.terms.texts[term], set(range(start, end + 1)))
        for term, start, end in zip(bursts.term, bursts.start, bursts.end, strict=True)
    ]


def neighbours_of(network):
    around = [{} for _ in range(len(network.bursts))]
    edges = network.co_occurs
    for a, b, weight in zip(edges.first, edges.second, edges.weight, strict=True):
        around[a][b] = around[b][a] = weight
    return around


def by_the_equations(source, target, weights):
    own, other, near, far = nodes_of(source), nodes_of(target), neighbours_of(source), neighbours_of(target)

    def pronunciation(c, e):
        distance = table_distance(source.terms.language.romanise(c), e, levenshtein) / len(e)
        return 0 if distance >= 0.7 else 0.25 / max(distance, 0.25)

    def translation(c, e):
        common = [(table_distance(c, back, common_subsequence), back) for back in WORDS if WORDS[back] == e]
        return max((length / max(len(c), len(back)) for length, back in common if length > 1), default=0)

    def correlation(c, e):
        a, b = (
            set().union(*(days for text, days in nodes if text == word))
            for nodes, word in ((own, c), (other, e))
        )
        return len(a & b) / len(a | b)

    def neighbour(c, e):
        total = sum(near[c].values())
        return sum(
            w / total * max((score.get((n, m), 0) for m in far[e]), default=0) for n, w in near[c].items()
        )

    score, seeds = {}, set()
    for c, (word, days) in enumerate(own):
        candidates = [e for e, (_, other_days) in enumerate(other) if days & other_days]
        if word in WORDS:
            seeds |= {(c, e) for e in candidates if other[e][0] == WORDS[word]}
        else:
            score |= {(c, e): 1 / len(candidates) for e in candidates}
    score |= dict.fromkeys(seeds, 1)

    def confidence():
        return sum(max(s for (c, _), s in score.items() if c == node) for node in {c for c, _ in score})

    while True:
        before, updated = confidence(), {}
        for c, e in score.keys() - seeds:
            words = own[c][0], other[e][0]
            clues = pronunciation(*words), translation(*words), neighbour(c, e), correlation(*words)
            updated[c, e] = min(1, sum(weight * clue for weight, clue in zip(weights, clues, strict=True)))
        score |= updated
        if abs(confidence() - before) <= 1e-4:
            return score


def random_streams(generator):
    vocabulary = list((WORDS | UNKNOWN).items())
    stories = [
        [(day, "." * (day + 1 + 60 * copy)) for day in range(60) for copy in range(3)] for _ in range(2)
    ]
    for day in generator.sample(range(58), 6):
        event = generator.sample(vocabulary, 3)
        for side in (0, 1):
            for copy in range(5):
                words = [pair[side] for pair in event if generator.random() < 0.85]
                stories[side].append(
                    (day + generator.randrange(2), " , ".join(words) + "!" * (day * 5 + copy + 1))
                )
    return in_memory(network_of("ru", stories[0]), network_of("en", stories[1]))


@pytest.fixture(autouse=True)
def no_russian_lemmas(monkeypatch):
    from coburst.languages import language

    monkeypatch.setattr(language("ru", False), "lemma", lambda word: word)


@pytest.mark.parametrize("seed", range(8))
def test_batches_give_the_scores_of_the_equations(seed):
    generator = random.Random(seed)
    streams, weights = random_streams(generator), tuple(generator.choice([0.2, 0.4, 0.6]) for _ in range(4))
    source, target = streams.source, streams.target
    problem = ge.pose(
        source,
        target,
        find_seeds(source.terms, target.terms, lexicon_of(WORDS.items())),
        NOTHING,
        streams.periods(),
    )
    result = ge.propagate(problem, ge.weights_of(Settings("paper", weights=weights)))
    found = dict(
        zip(
            zip(problem.pairs.source.tolist(), problem.pairs.target.tolist(), strict=True),
            result.score,
            strict=True,
        )
    )
    assert result.converged
    assert result.neighbour.any()
    assert found == pytest.approx(by_the_equations(source, target, weights), abs=2e-4)


def test_the_cap_is_not_called_convergence(monkeypatch):
    monkeypatch.setattr(ge, "MOST_ITERATIONS", 1)
    result = deciphered(random_streams(random.Random(0)), lexicon_of(WORDS.items()), Settings("paper"))
    assert result.outcome.startswith("Stopped without converging")


def figure_2():
    """The tennis story of the paper's figure 2, beside a blizzard on the same days."""
    filler = [(day, "." * (day + 1 + 60 * copy)) for day in range(60) for copy in range(5)]
    tennis = [
        ("艾宁、威廉、种子", "Henin, Williams, seed"),
        ("艾宁、郑洁、外卡", "Henin, Zheng Jie, wildcard"),
        ("威廉、郑洁、种子、7-6", "Williams, Zheng Jie, seed, 7-6"),
        ("暴风雪、机场、航班", "blizzard, airport, flight, Aining"),
    ]
    sides = [
        filler
        + [(25 + copy % 4, f"({pair[side]}){'!' * (copy + 1)}") for pair in tennis for copy in range(8)]
        for side in (0, 1)
    ]
    return in_memory(network_of("zh", sides[0]), network_of("en", sides[1]))


def test_henin_is_deciphered_through_her_neighbours():
    lexicon = lexicon_of(
        [
            ("种子", "seed"),
            ("威廉", "Williams"),
            ("外卡", "wildcard"),
            ("机场", "airport"),
            ("航班", "flight"),
        ]
    )
    streams = figure_2()
    weights = (0.4, 0.4, 0.8, 0.2)
    found = best(deciphered(streams, lexicon, Settings("paper", weights=weights)))
    assert (found["艾宁"][0], found["郑洁"][0]) == ("Henin", "Zheng Jie")
    # By sound alone she would be a name from the other story.
    assert (
        best(deciphered(streams, lexicon, Settings("paper", ("pv", "tv", "cv"), weights=weights)))["艾宁"][0]
        == "Aining"
    )


def test_adjacent_nodes_that_align_with_one_name_merge_into_a_phrase():
    filler = [(day, "." * (day + 1 + 60 * copy)) for day in range(60) for copy in range(5)]
    texts = ("( марко лима , мост , зуб )", "( We saw Marco Lima , a bridge )")
    own, other = (
        network_of(code, filler + [(25 + copy % 3, text + "!" * (copy + 1)) for copy in range(8)])
        for code, text in zip(("ru", "en"), texts, strict=True)
    )
    nodes = [[text for text, _ in nodes_of(network)] for network in (own, other)]

    def merged(network, *words):
        rows = [(nodes[0].index(word), nodes[1].index("marco lima"), 0.9) for word in words]
        alignments = pl.DataFrame(
            rows, {"source": pl.Int32, "target": pl.Int32, "score": pl.Float32}, orient="row"
        )
        parts = ge.merged_phrases(alignments, network, other).sort("position")
        return [
            (own.terms.texts[part], own.terms.texts[whole])
            for part, whole in parts["source", "target"].rows()
        ]

    assert merged(own, "марко", "лима", "зуб") == [("марко", "марко лима"), ("лима", "марко лима")]
    assert merged(own, "марко", "зуб") == []
