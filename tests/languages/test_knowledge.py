from coburst.decipher.lexicon import default_lexicon
from coburst.languages import language


def test_a_default_lexicon_serves_either_way_round():
    assert ("北京", "Beijing", True) in default_lexicon("zh", "en").rows()
    assert ("Beijing", "北京", True) in default_lexicon("en", "zh").rows()
    assert default_lexicon("zh", "hi").is_empty()


def test_variants_lead_from_the_other_script_to_the_letters_asked_for():
    assert language("zh").variants({"说", "a"}) == {"說": "说", "説": "说"}
    assert language("en").variants({"a"}) == {}
