import pytest
from networks import network_of


@pytest.mark.parametrize(
    ("code", "headline", "news", "junk"),
    [
        ("en", "floods on Friday, 7 October, in zone b", "flood", ["friday", "7", "october", "b"]),
        ("en", "a ruling by the Supreme Court", "supreme court", ["supreme"]),
        ("ru", "наводнение в пятницу, 7 октября", "наводнение", ["пятница", "7", "октябрь"]),
        ("zh", "週五，洪水，2023", "洪水", ["周五", "2023"]),
    ],
)
def test_numbers_dates_and_pieces_of_names_are_terms_but_do_not_burst(code, headline, news, junk):
    quiet = [(day, f"quiet w{day}x{number}") for day in range(40) for number in range(9)]
    loud = [(day, f"w{day}y{number}, {headline}") for day in (10, 11) for number in range(4)]
    network = network_of(code, quiet + loud)
    bursting = set(network.table["text"])
    assert news in bursting
    assert set(junk) <= set(network.terms.texts) - bursting
