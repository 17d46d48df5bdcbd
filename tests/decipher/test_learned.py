import random

import polars as pl
import pytest
from abridged import abridged_cedict
from networks import best, deciphered, example_stories, lexicon_of, network_of
from threadpoolctl import threadpool_limits

from coburst.decipher.findings import findings_of
from coburst.decipher.lexicon import default_lexicon
from coburst.errors import InputError
from coburst.evaluation.translations import accuracy, in_memory, loosely, until
from coburst.languages.cedict import cedict
from coburst.loader.calendar import ALWAYS
from coburst.settings import CLUES, Settings

LATIN, GEORGIAN = "bdgklmnprstvzaeiou", "ბდგკლმნპრსტვზაეიოუ"


@pytest.fixture(scope="module")
def invented():
    """Streams large enough to train on. Names sound alike, words do not, and a third of the news is local."""
    generator = random.Random(1)

    def word():
        return "".join(generator.choice(LATIN[:13]) + generator.choice(LATIN[13:]) for _ in range(4))

    def georgian(text):
        return text.translate(str.maketrans(LATIN, GEORGIAN))

    words = [(georgian(word()), word()) for _ in range(900)]
    names = [(georgian(name), name.title()) for name in (word() for _ in range(1200))]
    stories, local = ([], []), set()
    for number, pair in enumerate(zip(names[::2], names[1::2], strict=True)):
        event = [*pair, *generator.sample(words, 6)]
        sides = (0,) if number % 3 == 0 else (0, 1)
        local |= {name for name, _ in pair if sides == (0,)}
        for side in sides:
            for _ in range(4):
                chosen = generator.sample(event, 7) + generator.sample(words, 3)
                stories[side].append(
                    (number // 8 + generator.randrange(2), "- , " + " , ".join(each[side] for each in chosen))
                )
    streams = in_memory(network_of("xx", stories[0]), network_of("yy", stories[1]))
    unknown = dict(names[:400])
    return (
        streams,
        lexicon_of(words + names[400:]),
        {k: v for k, v in unknown.items() if k not in local},
        local & set(unknown),
    )


@pytest.fixture(scope="module")
def trained(invented):
    return deciphered(*invented[:2], Settings())


def test_the_trained_ranker_finds_names_and_abstains_on_local_ones(invented, trained):
    _, _, answers, local = invented
    found = best(trained)
    assert "trained on" in trained.outcome
    right = [found[name][1] for name in answers if found.get(name, ("",))[0] == answers[name]]
    assert sum(score >= 0.8 for score in right) >= 0.9 * len(answers)
    assert sum(found.get(name, ("", 0))[1] >= 0.5 for name in local) <= 0.03 * len(local)


@pytest.mark.parametrize("threads", [1, 3])
def test_every_run_gives_the_same_output(invented, trained, threads):
    with threadpool_limits(threads):
        assert deciphered(*invented[:2], Settings()).translations.equals(trained.translations)


def test_hidden_entries_stay_seeds(invented, trained):
    assert not set(best(trained)) & set(invented[1]["source"])


def test_accuracy_marks_right_and_wrong_answers(invented, trained):
    streams, _, answers, _ = invented
    key = {
        name: {loosely(answer if number % 2 else "another")}
        for number, (name, answer) in enumerate(answers.items())
    }
    marked = accuracy(trained.translations, streams.source.terms, streams.target.terms, key)
    assert marked.terms == len(answers)
    assert marked.found == pytest.approx(0.5, abs=0.04)
    assert marked.at[200] == pytest.approx(0.5, abs=0.1)


@pytest.fixture(scope="module")
def examples():
    return in_memory(*(network_of(code, example_stories(code)) for code in ("zh", "en")))


def test_small_streams_use_the_rule_of_thumb(examples):
    result = deciphered(examples, cedict(), Settings())
    likely = {term: answer for term, (answer, score) in best(result).items() if score >= 0.5}
    assert "rule of thumb" in result.outcome
    assert (
        likely.items()
        >= {"塔利萨": "Talisa", "快速救援部队": "Rapid Rescue Force", "卡摩拉纳": "Kamorana"}.items()
    )
    assert not {"台风塔", "拉戈斯", "卡莫", "索贝卡大坝"} & {
        term for term, answer in likely.items() if " " not in answer
    }
    found = findings_of(result, ALWAYS)
    assert found.synonyms().select("source", "target").rows() == [("卡摩拉纳", "卡莫拉纳")]
    parts = found.phrases.filter(target="快速救援部队").sort("position")
    assert parts["source"].to_list() == ["快速", "救援", "部队"]
    assert result.translations.select(
        pl.all_horizontal(pl.col("score", *CLUES).is_between(0, 1).all())
    ).item()


def test_only_the_chosen_clues_are_used(examples):
    mined = deciphered(examples, abridged_cedict(), Settings(clues=("SV", "sound"))).translations.filter(
        ~pl.col("seed")
    )
    assert {clue for clue in CLUES if mined[clue].null_count() == 0} == {"story", "sound"}


def test_earlier_streams_lack_later_names(examples):
    found = best(
        deciphered(until(examples, examples.source.terms.corpus.days[0] + 11), abridged_cedict(), Settings())
    )
    assert "塔利萨" in found
    assert "卢梅卡" not in found


def test_the_low_resource_setting_needs_no_pinyin():
    streams = in_memory(
        network_of("zh", example_stories("zh"), True), network_of("en", example_stories("en"))
    )
    assert (
        best(deciphered(streams, abridged_cedict(), Settings(lexicon_size=1000)))["卡摩拉纳"][0] == "Kamorana"
    )


def test_it_works_the_other_way_round(examples):
    found = best(
        deciphered(in_memory(examples.target, examples.source), default_lexicon("en", "zh"), Settings())
    )
    assert (found["talisa"][0], found["lumeka"][0]) == ("塔利萨", "卢梅卡")


def test_two_streams_in_one_language_show_where_they_differ():
    stories = example_stories("zh")
    respelled = [(day, *(part.replace("塔利萨", "泰莉莎") for part in parts)) for day, *parts in stories]
    streams = in_memory(network_of("zh", respelled), network_of("zh", stories))
    found = best(deciphered(streams, default_lexicon("zh", "zh"), Settings()))
    assert {term: answer for term, (answer, score) in found.items() if score >= 0.5}["泰莉莎"] == "塔利萨"
    assert all("泰莉莎" in term for term, (_, score) in found.items() if score >= 0.8)


def test_a_word_has_a_sense_in_each_of_its_bursts():
    zh, en = example_stories("zh"), example_stories("en")
    for day, name, topic in (
        (40, "Norland Central Bank", ("利率", "rate")),
        (70, "Bank of Estmark", ("黄金", "gold")),
    ):
        for n, (word, gloss) in enumerate(
            [("会议", "meeting"), ("政策", "policy"), ("通胀", "inflation"), ("债券", "bond")]
        ):
            zh.append((day + n // 2, f"央行、{topic[0]}、{word}"))
            en.append((day + n // 2, f"We saw the {name}, the {topic[1]}, a central bank and a {gloss}."))
    zh += [(day, "。" * day) for day in range(30, 90)]
    streams = in_memory(
        network_of("zh", zh), network_of("en", en + [(day, "." * day) for day in range(30, 90)])
    )
    senses = deciphered(streams, abridged_cedict(), Settings()).alignments.filter("sense").sort("source")
    own, other = streams.source, streams.target
    assert [
        (own.terms.texts[own.bursts.term[a]], other.terms.texts[other.bursts.term[b]])
        for a, b in senses.select("source", "target").rows()
    ] == [("央行", "norland central bank"), ("央行", "bank of estmark")]


@pytest.mark.parametrize("method", ["learned", "paper"])
@pytest.mark.parametrize("sides", [(0,), (1,), (0, 1)])
def test_streams_with_nothing_in_them_give_nothing(examples, method, sides):
    networks = [examples.source, examples.target]
    for side in sides:
        networks[side] = network_of(("zh", "en")[side], [(3, "...")])
    assert deciphered(in_memory(*networks), lexicon_of([]), Settings(method)).translations.is_empty()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"method": "best"}, "--method"),
        ({"method": "paper", "clues": ("sv",)}, "--clues"),
        ({"weights": (1, 1, 1, 1)}, "--weights"),
    ],
)
def test_wrong_settings_name_their_option(fields, cause):
    with pytest.raises(InputError, match=cause):
        Settings(**fields)
