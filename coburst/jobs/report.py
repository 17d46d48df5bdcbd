"""Writing the report of a stored decipherment."""

from coburst.cypher.graph import Graph
from coburst.cypher.report import read_overview
from coburst.errors import InputError
from coburst.paths import FilePath
from coburst.progress import stage
from coburst.writers.atomic import check_writable, replacing
from coburst.writers.report import render
from coburst.writers.report.content import page_content


def report(graph: Graph, source: str, target: str, output: FilePath | None, min_score: float) -> int:
    """Returns the number of pairs in the page."""
    if not 0 <= min_score <= 1:
        raise InputError("--min-score is from 0 to 1")
    check_writable(output)
    with stage("Reading the results"):
        overview = read_overview(graph, source, target, min_score)
    page = render(page_content(overview))
    with replacing(output) as file:
        file.write(page.encode())
    return len(overview.pairs)
