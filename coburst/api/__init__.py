"""The Python API, which the command line only wraps.

Each module holds the methods of one feature. They import heavy modules when they are called.
"""

from coburst.api.browsing import BrowsingMethods
from coburst.api.corrections import CorrectionMethods
from coburst.api.deciphering import DecipheringMethods
from coburst.api.events import EventMethods
from coburst.api.exports import ExportMethods
from coburst.api.following import FollowMethods
from coburst.api.knowledge import KnowledgeMethods
from coburst.api.memory import MemoryMethods
from coburst.api.names import NameMethods
from coburst.api.queries import QueryMethods
from coburst.api.report import ReportMethods
from coburst.api.streams import StreamMethods


class Coburst(
    FollowMethods,
    DecipheringMethods,
    BrowsingMethods,
    CorrectionMethods,
    EventMethods,
    ExportMethods,
    KnowledgeMethods,
    MemoryMethods,
    NameMethods,
    QueryMethods,
    ReportMethods,
    StreamMethods,
):
    """coburst on one Neo4j database: that of your `driver`, that of NEO4J_URI, or else the local one."""
