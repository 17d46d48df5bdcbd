"""The Neo4j releases that coburst can run, and what differs between them."""

import os
from dataclasses import dataclass

from coburst.errors import InputError


@dataclass(frozen=True)
class Release:
    version: str
    main_class: str
    # Each line of releases has data of its own, because a store upgrade cannot be undone.
    folder: str
    # A setting that a release does not know stops it from starting.
    settings: tuple[tuple[str, str], ...] = ()


CURRENT = Release(
    "2026.08.1",
    "org.neo4j.server.Neo4jCommunity",
    "neo4j",
    (
        ("db.query.default_language", "CYPHER_25"),
        ("dbms.fleet_manager.enabled", "false"),
        ("server.fleet_discovery.enabled", "false"),
    ),
)
OLDEST = Release("5.26.30", "org.neo4j.server.CommunityEntryPoint", "neo4j-5.26")
RELEASES = (CURRENT, OLDEST)


def chosen_release() -> Release:
    """The release that COBURST_NEO4J_VERSION names, in full or by its first numbers."""
    wanted = os.environ.get("COBURST_NEO4J_VERSION") or CURRENT.version
    for release in RELEASES:
        if f"{release.version}.".startswith(f"{wanted}."):
            return release
    known = " or ".join(release.version for release in RELEASES)
    raise InputError(f"COBURST_NEO4J_VERSION is {wanted!r}; use {known}, or unset it.")
