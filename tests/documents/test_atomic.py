import os

import pytest

from decidendi.documents.atomic import atomic_write
from decidendi.errors import DecidendiError


def test_the_file_is_replaced_at_the_end_and_stays_private(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("old")
    path.chmod(0o600)
    with atomic_write(path) as file:
        file.write("Zoë\r\n")
        file.flush()
        assert path.read_text() == "old"
    assert path.read_bytes() == "Zoë\r\n".encode()
    assert path.stat().st_mode & 0o777 == 0o600


def test_an_interruption_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("old")

    def write_half():
        with atomic_write(path) as file:
            file.write("half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.csv", "old")]


def test_a_link_is_followed(tmp_path):
    (tmp_path / "link").symlink_to("target")
    with atomic_write(tmp_path / "link") as file:
        file.write("new")
    assert (tmp_path / "target").read_text() == "new"


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        with atomic_write(tmp_path / "pipe") as file:
            file.write("new")
        assert reader.read() == "new"


@pytest.mark.parametrize("name", ["missing/out.csv", "."])
def test_a_bad_path_fails_before_any_work(tmp_path, name):
    with pytest.raises(DecidendiError, match="cannot be written"), atomic_write(tmp_path / name):
        pytest.fail("the block ran")
