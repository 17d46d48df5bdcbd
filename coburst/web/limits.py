"""What one request may ask for. docs/serve.md states these."""

BODY_BYTES = 4_000_000
#: Texts to annotate, and the characters of each title or text.
TEXTS, CHARACTERS = 1000, 100_000
#: The characters that may wait to be annotated, from all clients together.
WAITING_CHARACTERS = 10_000_000
MENTIONS = 5000
#: The rows of one page of a list.
ROWS = 10_000
#: A search, a name, or the value of a filter.
PHRASE = 200
#: Reconciliation queries, and entities to extend.
QUERIES = 500
