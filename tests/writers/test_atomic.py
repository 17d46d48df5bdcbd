import os
import stat

import pytest

from coburst.errors import InputError
from coburst.writers.atomic import replacing


@pytest.mark.parametrize(
    ("failure", "raised"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "No space"), InputError)]
)
def test_a_failure_leaves_the_earlier_file_and_nothing_else(tmp_path, failure, raised):
    path = tmp_path / "out.tsv"
    path.write_text("earlier")
    with pytest.raises(raised), replacing(path) as file:
        file.write(b"half")
        raise failure
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.tsv", "earlier")]


def test_permissions_and_links_stay(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("earlier")
    real.chmod(0o640)
    link.symlink_to(real)
    with replacing(link) as file:
        file.write(b"later")
        assert real.read_text() == "earlier"
    assert (link.is_symlink(), real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, "later", 0o640)


@pytest.mark.parametrize("path", [None, "-", "/dev/stdout"])
def test_standard_output(capsys, path):
    with replacing(path) as file:
        file.write("桥\n".encode())
    assert capsys.readouterr().out == "桥\n"


def test_a_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    with replacing(tmp_path / "pipe") as file:
        file.write(b"through")
    assert os.read(reader, 99) == b"through"
    os.close(reader)


@pytest.mark.parametrize(("name", "message"), [("no/out.tsv", "does not exist"), ("", "is a folder")])
def test_a_name_that_cannot_be_written(tmp_path, name, message):
    with pytest.raises(InputError, match=message), replacing(tmp_path / name):
        pass
