"""Invented headlines in four languages. Story n says the same in each, so the right links are known."""

import random
from datetime import date, timedelta

import polars as pl
from networks import corpus_of

from coburst.evaluation.translations import in_memory
from coburst.languages import language
from coburst.loader.network import build_network
from coburst.loader.terms import find_terms

CODES = ("en", "hi", "ru", "es")


def _table(text):
    return [dict(zip(CODES, row.strip().split("|"), strict=True)) for row in text.strip().splitlines()]


WORDS = _table("""
    water|पानी|вода|agua
    bridge|पुल|мост|puente
    school|विद्यालय|школа|escuela
    farmer|किसान|крестьянин|campesino
    river|नदी|река|río
    fire|आग|пожар|incendio
    road|सड़क|дорога|carretera
    rain|बारिश|дождь|lluvia
    law|कानून|закон|ley
    tax|शुल्क|налог|impuesto
    army|सेना|войско|ejército
    forest|जंगल|лес|bosque
    market|बाजार|рынок|feria
    gold|सोना|золото|oro
    milk|दूध|молоко|leche
    ship|जहाज|корабль|barco
    village|गांव|деревня|aldea
    election|चुनाव|выборы|votación
    price|कीमत|цена|precio
    wheat|गेहूं|пшеница|trigo
    peace|शांति|мир|paz
    storm|तूफान|буря|tormenta
    coal|कोयला|уголь|carbón
    prize|पुरस्कार|награда|galardón
""")
NAMES = _table("""
    Nadi Pradesh|नादी प्रदेश|Нади Прадеш|Nadi Pradesh
    Ramgarh Kalan|रामगढ़ कलान|Рамгарх Калан|Ramgarh Kalan
    Jal Sabha|जलसभा|Джал Сабха|Jal Sabha
""")
_CONSONANTS = list(zip("kdnpbmrlst", "कदनपबमरलसत", "кднпбмрлст", "kdnpbmrlst", strict=True))
_VOWELS = list(zip("aiuoe", "ािुोे", "аиуое", "aiuoe", strict=True))
_FILLERS = {
    "en": ["and", "in", "for"],
    "hi": ["और", "में", "की"],
    "ru": ["и", "в", "на"],
    "es": ["y", "en", "de"],
}


def person(chance):
    letters = [chance.choice(kind) for _ in range(4) for kind in (_CONSONANTS, _VOWELS)]
    return {
        code: "".join(each).capitalize() for code, each in zip(CODES, zip(*letters, strict=True), strict=True)
    }


def headlines(code, count=600, per_day=6, seed=1, delay=0):
    """Stories whose id is their number. Each has a person, three words, and perhaps a place or a figure."""
    chance, order, rows = random.Random(seed), random.Random(code), []
    for number in range(count):
        parts = [each[code] for each in (person(chance), *chance.sample(WORDS, 3))]
        parts += [chance.choice(NAMES)[code]] * (chance.random() < 0.2)
        parts += [str(chance.randrange(10, 500))] * (chance.random() < 0.3)
        order.shuffle(parts)
        title = " ".join(word for part in parts for word in (order.choice(_FILLERS[code]), part)).split(
            " ", 1
        )[1]
        day = date(2024, 1, 1) + timedelta(number // per_day + delay)
        rows.append({"id": f"{code}-{number}", "date": day, "title": title, "text": ""})
    return pl.DataFrame(rows)


def terms_of(code, stories):
    return find_terms(corpus_of(language(code), stories))


def streams_of(source, target):
    codes = (stories["id"][0][:2] for stories in (source, target))
    return in_memory(*map(build_network, map(terms_of, codes, (source, target))))
