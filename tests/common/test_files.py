"""Reading text files, and replacing files atomically."""

import pytest
from platforms import require_posix

from touretzky.common.errors import TouretzkyError
from touretzky.common.files import read_text, replace_atomically


@pytest.fixture
def existing_file(tmp_path):
    (tmp_path / "file").write_bytes(b"old")
    return tmp_path / "file"


def test_read_text_strips_bom_and_normalizes_newlines(existing_file):
    existing_file.write_bytes("\ufeffʔa\r\nb\rc".encode())
    assert read_text(existing_file) == "ʔa\nb\nc"


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_read_text_rejects_non_utf8_encoding(existing_file, encoding):
    existing_file.write_text("é\n", encoding)
    with pytest.raises(TouretzkyError, match="file is not UTF-8 text"):
        read_text(existing_file)


@require_posix("symbolic links and file modes")
def test_replace_follows_symlink_and_preserves_mode(existing_file):
    existing_file.chmod(0o640)
    link = existing_file.with_name("link")
    link.symlink_to(existing_file)
    with replace_atomically(link) as stream:
        stream.write(b"new")
        assert existing_file.read_bytes() == b"old"
    assert link.is_symlink()
    assert (existing_file.read_bytes(), existing_file.stat().st_mode & 0o777) == (b"new", 0o640)


def test_interrupted_replace_preserves_file_and_removes_temporary_file(existing_file):
    with pytest.raises(KeyboardInterrupt), replace_atomically(existing_file) as stream:
        stream.write(b"ne")
        raise KeyboardInterrupt
    assert [path.read_bytes() for path in existing_file.parent.iterdir()] == [b"old"]


def test_replace_error_names_unwritable_path(existing_file):
    with pytest.raises(TouretzkyError, match="Cannot write .*file.new: No.* directory"):
        with replace_atomically(existing_file / "new") as stream:
            stream.write(b"new")
