import pytest
from analyst.shell import cypher, decipher_examples

from coburst import Coburst
from coburst.cypher.keys import key

_SENSE = """
MERGE (word:Coburst {key: $word})
SET word:Term, word += {stream: 'zh', text: '央行', display: '央行', stories: 9}
MERGE (plain:Coburst {key: $plain})
SET plain:Term, plain += {stream: 'en', text: 'central bank', display: 'central bank', stories: 9}
MERGE (word)-[:TRANSLATES_TO {score: 1.0, rank: 1, seed: true}]->(plain)
CREATE (name:Term:Coburst {key: $name, stream: 'en', text: toLower($display), display: $display, stories: 4})
CREATE (own:Burst:Coburst {key: $name + 1, stream: 'zh', text: '央行'})-[:OF]->(word)
CREATE (other:Burst:Coburst {key: $name + 2, stream: 'en', text: name.text})-[:OF]->(name)
CREATE (own)-[:ALIGNS_WITH {score: 0.8, rank: 1, seed: false, sense: true}]->(other)
FOREACH (burst IN [own, other] | SET burst += {start: date($start), end: date($end), stories: 4})
"""


@pytest.fixture(scope="module")
def coburst(server):
    """The example streams, deciphered."""
    with Coburst() as coburst:
        decipher_examples(coburst)
        yield coburst


@pytest.fixture(scope="module")
def with_senses(coburst):
    """The examples have no word with two referents, so this writes one as a decipherment would."""
    for display, start, end in (
        ("Bank of Tesko", "2024-03-02", "2024-03-04"),
        ("Duvalin Reserve Bank", "2024-03-14", "2024-03-15"),
    ):
        keys = {
            "word": key("term", "zh", "央行"),
            "plain": key("term", "en", "central bank"),
            "name": key("term", "en", display.lower()),
        }
        cypher(coburst, _SENSE, display=display, start=start, end=end, **keys)
    return coburst
