"""Where coburst keeps what it can fetch, compile or work out again."""

import logging
import os
import pickle
import stat
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import TypeVar, cast

import platformdirs

log = logging.getLogger("coburst")

PACKAGE = Path(__file__).parent

Result = TypeVar("Result")


def cache_folder() -> Path:
    """COBURST_CACHE, or else the user's. Raises RuntimeError for want of a home folder."""
    folder = os.environ.get("COBURST_CACHE") or platformdirs.user_cache_dir("coburst", appauthor=False)
    return Path(folder).expanduser().resolve()


@cache
def kernel_folder() -> Path | None:
    """Where compiled kernels are kept: PACKAGE means beside their sources, and None nowhere."""
    for variable in ("NUMBA_CACHE_DIR", "COBURST_CACHE"):
        if chosen := os.environ.get(variable):
            if folder := _private_folder_in(Path(chosen)):
                return folder
            log.warning("Compiled code is not kept in %s: it is read-only, or open to others.", variable)
    if _is_writable(PACKAGE / "__pycache__"):
        return PACKAGE
    return next(filter(None, map(_private_folder_in, _last_resorts())), None)


def kept(make: Callable[[], Result]) -> Callable[[], Result]:
    """For what follows from the installation alone, such as a parsed dictionary: kept with the kernels."""

    @cache
    @wraps(make)
    def recall() -> Result:
        if not (folder := kernel_folder()):
            return make()
        # Several installations may share a folder.
        name = f"{make.__module__}.{make.__name__}.{zlib.crc32(os.fsencode(f'{PACKAGE} {sys.prefix}')):x}"
        path = (folder / "__pycache__" if folder == PACKAGE else folder) / f"{name}.pickle"
        with suppress(Exception), path.open("rb") as file:  # a missing or damaged file is made again
            if pickle.load(file) == _installed():
                return cast(Result, pickle.load(file))
        result = make()
        with suppress(OSError), tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            with (draft := Path(scratch, name)).open("wb") as output:
                for part in (_installed(), result):
                    pickle.dump(part, output, pickle.HIGHEST_PROTOCOL)
            draft.replace(path)
        return result

    return recall


@cache
def _installed() -> list[int]:
    """When each file of coburst last changed, and when a library was last added or replaced."""
    paths = [each for each in sys.path if each.endswith("-packages") and Path(each).is_dir()]
    for folder, folders, files in os.walk(PACKAGE):
        folders[:] = set(folders) - {"__pycache__"}
        paths += [f"{folder}/{name}" for name in files]
    return sorted(os.lstat(path).st_mtime_ns for path in paths)


def _last_resorts() -> Iterator[Path]:
    with suppress(RuntimeError, KeyError):
        yield cache_folder()
    with suppress(OSError):
        yield Path(tempfile.gettempdir())


def _private_folder_in(parent: Path) -> Path | None:
    """A folder that no other user can have filled. Loading a kernel runs whatever its file holds."""
    try:
        parent = parent.expanduser().resolve()
        parent.mkdir(mode=0o755, parents=True, exist_ok=True)
        if sys.platform == "win32":
            return parent / "kernels" if _is_writable(parent / "kernels") else None
        user = os.geteuid()
        folder = parent / f"coburst-kernels-{user}"
        if not all(_guards_its_entries(each.stat(), user) for each in folder.parents):
            return None
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
    except (OSError, RuntimeError):
        return None
    is_own = stat.S_ISDIR(found.st_mode) and found.st_uid == user and not found.st_mode & 0o022
    return folder if is_own and _is_writable(folder) else None


def _guards_its_entries(folder: os.stat_result, user: int) -> bool:
    """Anyone may write in /tmp, but its sticky bit stops them from replacing what is another's."""
    is_open = folder.st_mode & stat.S_IWOTH and not folder.st_mode & stat.S_ISVTX
    return folder.st_uid in (0, user) and not is_open


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
