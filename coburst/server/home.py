"""Where a local server keeps its files."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import platformdirs
import psutil

from coburst.errors import DatabaseError
from coburst.server.releases import Release, chosen_release

#: With less free space than this, a disk counts as full.
LEAST_FREE_MB = 16


@dataclass(frozen=True)
class Home:
    """One server's folder under COBURST_HOME."""

    folder: Path
    release: Release

    @classmethod
    def from_environment(cls) -> "Home":
        release = chosen_release()
        try:
            root = os.environ.get("COBURST_HOME") or platformdirs.user_data_dir("coburst", appauthor=False)
            return cls(Path(root).expanduser().resolve() / release.folder, release)
        except RuntimeError:
            raise DatabaseError(
                "There is no home folder to keep the graph in: set COBURST_HOME, or NEO4J_URI."
            ) from None

    @property
    def config_file(self) -> Path:
        return self.folder / "conf" / "neo4j.conf"

    @property
    def password_file(self) -> Path:
        return self.folder / "password"

    @property
    def pid_file(self) -> Path:
        """Written only once the server answers."""
        return self.folder / "pid"

    @property
    def log_file(self) -> Path:
        """What Neo4j has logged, and Java has printed, since the last launch."""
        return self.folder / "server.log"

    @property
    def marker(self) -> str:
        """The argument by which this home's server is known among all processes."""
        return f"--home-dir={self.folder}"

    def owns(self, pid: int) -> bool:
        """Whether this is the home's server. A pid alone is no proof: the system reuses them."""
        try:
            return {self.marker, self.release.main_class} <= set(psutil.Process(pid).cmdline())
        except psutil.Error:
            return False

    def lack_of_room(self) -> str | None:
        """What to tell the user, if this folder's disk is full."""
        free_mb = shutil.disk_usage(self.folder).free >> 20
        if free_mb >= LEAST_FREE_MB:
            return None
        return (
            f"The disk that holds {self.folder} is full ({free_mb} MB free), so the local Neo4j cannot work. "
            "Make room and run this again; what was committed is kept."
        )

    def read_log(self) -> str:
        return self.log_file.read_text("utf-8", errors="replace") if self.log_file.exists() else ""


def write_private(path: Path, text: str) -> None:
    """Replace a file all at once with one that only this user can read."""
    draft = path.with_name(f"{path.name}.new")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    draft.write_text(text, "utf-8")
    draft.replace(path)
