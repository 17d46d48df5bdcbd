"""Fetch the pinned jars of a Neo4j release into the cache that all homes share."""

import csv
import hashlib
import logging
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from coburst.caches import cache_folder
from coburst.errors import DatabaseError
from coburst.server.releases import Release

log = logging.getLogger("coburst")

MANIFESTS = Path(__file__).with_name("manifests")
ATTEMPTS = 3
THREADS = 8


@dataclass(frozen=True)
class Jar:
    group: str
    artifact: str
    version: str
    classifier: str
    size: int
    sha256: str

    @property
    def filename(self) -> str:
        return "-".join(filter(None, (self.group, self.artifact, self.version, self.classifier))) + ".jar"

    def matches(self, path: Path) -> bool:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


def pinned_jars(release: Release) -> list[Jar]:
    with (MANIFESTS / f"{release.version}.tsv").open(encoding="utf-8", newline="") as file:
        _header, *rows = csv.reader(file, delimiter="\t")
    return [Jar(row[0], row[1], row[2], row[3], int(row[4]), row[5]) for row in rows]


def library(release: Release) -> Path:
    """The folder of the release's jars, each checked against its pinned checksum."""
    try:
        folder = cache_folder() / f"neo4j-{release.version}"
    except RuntimeError:
        raise DatabaseError(
            "There is no home folder to keep Neo4j's program in: set COBURST_CACHE."
        ) from None
    fetch(pinned_jars(release), folder)
    return folder


def fetch(jars: list[Jar], folder: Path) -> None:
    """Make `folder` hold exactly these jars, downloading those that are missing or damaged."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"), ThreadPoolExecutor(THREADS) as pool:
        # Java would load any jar that lies in the folder.
        for stray in set(folder.glob("*.jar")) - {folder / jar.filename for jar in jars}:
            stray.unlink()
        intact = pool.map(lambda jar: jar.matches(folder / jar.filename), jars)
        missing = [jar for jar, is_intact in zip(jars, intact, strict=True) if not is_intact]
        if missing:
            megabytes = sum(jar.size for jar in missing) / 1e6
            log.info("Fetching Neo4j Community (%.0f MB, GPL) into %s", max(megabytes, 1), folder)
            list(pool.map(lambda jar: _download(jar, folder), missing))


def _download(jar: Jar, folder: Path) -> None:
    from jgo.maven import MavenContext
    from requests import RequestException

    mirror = os.environ.get("COBURST_MAVEN_MIRROR")
    repositories = {"mirror": mirror.rstrip("/")} if mirror else None
    for _ in range(ATTEMPTS):
        # A jar gets its place only after its check, so an interrupted download is never used.
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            maven = MavenContext(repo_cache=Path(scratch), remote_repos=repositories)
            component = maven.project(jar.group, jar.artifact).at_version(jar.version)
            try:
                download = component.artifact(jar.classifier).resolve()
            except RuntimeError:
                cause = "the repository does not offer it intact"
            except RequestException as error:
                # The text of a network error holds the mirror's URL, which may hold a password.
                cause = f"the connection failed ({type(error).__name__})"
            else:
                if jar.matches(download):
                    download.replace(folder / jar.filename)
                    return
                cause = "it does not match its pinned checksum"
    raise DatabaseError(
        f"Cannot fetch {jar.artifact} {jar.version} for Neo4j: {cause}. Check the network and run this "
        "again, or set COBURST_MAVEN_MIRROR to a Maven repository, or NEO4J_URI to a server of your own."
    )
