"""Invented Russian and English news, in which someone new makes the headlines every few days."""

import random
from contextlib import contextmanager
from datetime import date, timedelta
from unittest.mock import patch

from decipher.linking.newsroom import WORDS, person

from coburst.jobs import plan
from coburst.loader import calendar

CODES = ("ru", "en")
FIRST_DAY = date(2024, 1, 1)
DAYS_IN_THE_NEWS = 3
#: Sixty days overfill a volume of so many stories.
VOLUME_STORIES = 130


def star(day):
    """Who is in two stories on that day, and on the rest of their three."""
    return person(random.Random(f"star {day // DAYS_IN_THE_NEWS}"))


def story(code, day, number, who):
    # All the stories about one person give the same figure, which is what links them.
    figure = str(random.Random(who["en"]).randrange(10**6))
    words = [word[code] for word in random.Random(f"{day} {number}").sample(WORDS, 4)]
    title = ", ".join([words[0], who[code], figure, *words[1:]])
    return {"id": f"{day}-{number}", "date": FIRST_DAY + timedelta(day), "title": title}


def news(code, days):
    return [
        story(code, day, number, star(day) if number < 2 else person(random.Random(f"{day} {number}")))
        for day in days
        for number in range(4)
    ]


def write_lexicon(folder):
    path = folder / "gazette.tsv"
    path.write_text("".join(f"{word['ru']}\t{word['en']}\n" for word in WORDS), "utf-8")
    return path


@contextmanager
def volumes_of(stories):
    """Treat a few hundred stories as years of news are treated."""
    with patch.object(calendar, "VOLUME_STORIES", stories), patch.object(plan, "SMALL_STREAM", 100):
        yield
