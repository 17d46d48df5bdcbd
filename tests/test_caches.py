import itertools
import os
import pwd
import shutil
import subprocess
import sys
import tempfile

import pytest

from coburst import DatabaseError, caches, server

OWN = f"coburst-kernels-{os.geteuid()}"


@pytest.fixture
def kernel_folder(tmp_path, monkeypatch):
    """As an installation finds it that cannot be written to, run by a user with no home."""

    def unknown(user):
        raise KeyError(user)

    for name in ("NUMBA_CACHE_DIR", "COBURST_CACHE", "XDG_CACHE_HOME", "XDG_DATA_HOME", "HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", unknown)
    monkeypatch.setattr(caches, "PACKAGE", tmp_path / "absent")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return caches.kernel_folder.__wrapped__


def test_the_first_folder_that_can_be_used_is_chosen(kernel_folder, tmp_path, monkeypatch):
    assert kernel_folder() == tmp_path / OWN
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert kernel_folder().is_relative_to(tmp_path / "home")
    caches.PACKAGE.mkdir()
    assert kernel_folder() == caches.PACKAGE
    for variable in ("COBURST_CACHE", "NUMBA_CACHE_DIR"):
        monkeypatch.setenv(variable, str(tmp_path / variable))
        assert kernel_folder() == tmp_path / variable / OWN


@pytest.mark.parametrize("flaw", ["open", "open parent", "link", "another's"])
def test_a_folder_that_another_user_could_have_filled_is_not_used(kernel_folder, tmp_path, flaw):
    folder = tmp_path / OWN
    folder.mkdir()
    if flaw == "link":
        folder.symlink_to(folder.rename(tmp_path / "elsewhere"))
    elif flaw == "another's":
        if os.geteuid():
            pytest.skip("only root can give a folder away")
        os.chown(folder, 54321, -1)
    else:
        (folder if flaw == "open" else tmp_path).chmod(0o777)
    assert kernel_folder() is None


def test_a_shared_temporary_folder_gets_a_private_one(kernel_folder, tmp_path):
    tmp_path.chmod(0o1777)
    assert kernel_folder().stat().st_mode & 0o777 == 0o700


def test_what_is_kept_is_made_again_if_damaged_or_if_the_installation_changes(tmp_path, monkeypatch):
    (tmp_path / "__pycache__").mkdir()
    (source := tmp_path / "words.tsv").touch()
    monkeypatch.setattr(caches, "PACKAGE", tmp_path)
    monkeypatch.setattr(caches, "kernel_folder", lambda: tmp_path)
    monkeypatch.setattr(caches, "_installed", caches._installed.__wrapped__)
    numbers = itertools.count()

    def in_a_new_process():
        return caches.kept(lambda: next(numbers))()

    assert [in_a_new_process(), in_a_new_process()] == [0, 0]
    os.utime(source, (1, 1))
    assert [in_a_new_process(), in_a_new_process()] == [1, 1]
    (file,) = (tmp_path / "__pycache__").iterdir()
    file.write_bytes(file.read_bytes()[:-2])
    assert [in_a_new_process(), in_a_new_process()] == [2, 2]
    monkeypatch.setattr(caches, "kernel_folder", lambda: None)
    assert in_a_new_process() == 3


def test_the_local_server_asks_for_a_folder_when_there_is_no_home(kernel_folder, monkeypatch):
    monkeypatch.delenv("COBURST_HOME")
    with pytest.raises(DatabaseError, match="set COBURST_HOME"):
        server.start()


@pytest.mark.parametrize(("mode", "hits"), [(0o700, "1"), (0o777, "0")])
def test_kernels_run_without_a_writable_installation_or_home(tmp_path, mode, hits):
    package = shutil.copytree(caches.PACKAGE, tmp_path / "coburst", ignore=lambda *_: ["__pycache__"])
    # A file in a folder's place stops root too, which permissions do not.
    blocked = package / "__pycache__"
    blocked.touch()
    (temporary := tmp_path / "temporary").mkdir()
    temporary.chmod(mode)
    script = "from coburst.arrays import mixed; print(mixed(0, 0), len(mixed.stats.cache_hits))"
    environment = {"HOME": str(blocked), "TMPDIR": str(temporary)}
    command = [sys.executable, "-c", script]
    runs = [subprocess.check_output(command, cwd=tmp_path, env=environment, text=True) for _ in range(2)]
    assert [run.split() for run in runs] == [["1", "0"], ["1", hits]]
