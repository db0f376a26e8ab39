import io
import json
import resource
import signal
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import pytest

from treeviz.files import save_folder, save_html, zipped

PAGE = "<!doctype html>"


@contextmanager
def files_of_at_most(size):
    usual, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.getsignal(signal.SIGXFSZ)
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
        signal.signal(signal.SIGXFSZ, handler)


def test_a_write_that_fails_leaves_the_last_page_and_nothing_else(tmp_path):
    save_html(path := tmp_path / "a.html", f"{PAGE}first")
    with pytest.raises(OSError, match=r"Cannot write .*a\.html"), files_of_at_most(100):
        save_html(path, PAGE * 100)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == f"{PAGE}first"


def test_a_page_is_replaced_through_a_link_and_keeps_its_permissions(tmp_path):
    save_html(path := tmp_path / "a.html", f"{PAGE}first")
    path.chmod(0o600)
    (tmp_path / "link.html").symlink_to(path)
    save_html(tmp_path / "link.html", f"{PAGE}second")
    assert (path.read_text(), path.stat().st_mode & 0o777) == (f"{PAGE}second", 0o600)


FIRST = {"index.html": "one", "a/1.csv": "é", "a/2.csv": b"\0", "b/c/3.csv": "three"}


def everything(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def test_a_folder_loses_its_stale_files_and_keeps_the_users_and_other_makers(tmp_path):
    save_folder(tmp_path, FIRST, "site")
    save_folder(tmp_path, {"a/other.csv": "other"}, "sheets")
    (tmp_path / "a/mine.csv").write_text("mine")
    save_folder(tmp_path, {"index.html": "two", "a/1.csv": "é"}, "site")
    assert {name: each for name, each in everything(tmp_path).items() if name[0] != "."} == {
        "index.html": b"two",
        "a": False,
        "a/1.csv": "é".encode(),
        "a/mine.csv": b"mine",
        "a/other.csv": b"other",
    }


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("index.html", "has been edited"),
        ("a/2.csv", "has been edited"),
        ("new.csv", "was not made"),
    ],
)
def test_a_file_that_holds_the_users_work_stops_the_whole_folder(tmp_path, name, why):
    save_folder(tmp_path, FIRST, "site")
    (tmp_path / name).write_text("marks")
    before = everything(tmp_path)
    with pytest.raises(ValueError, match=f"{name} {why}"):
        save_folder(tmp_path, {"index.html": "two", "new.csv": "new"}, "site")
    assert everything(tmp_path) == before


def test_a_zip_unpacks_to_the_folder_that_is_saved(tmp_path):
    save_folder(tmp_path / "saved", FIRST, "site")
    ZipFile(io.BytesIO(zipped(FIRST, "site"))).extractall(tmp_path / "unpacked")
    assert everything(tmp_path / "unpacked") == everything(tmp_path / "saved")


def test_a_list_cannot_have_a_file_outside_its_folder_removed(tmp_path):
    (outside := tmp_path / "outside.txt").write_text("mine")
    save_folder(folder := tmp_path / "out", FIRST, "site")
    listed = dict.fromkeys(["../outside.txt", str(outside)], sha256(b"mine").hexdigest())
    for listing in json.dumps(listed), "[1", "3":
        (folder / ".treeviz-site.json").write_text(listing)
        save_folder(folder, FIRST, "site")
        assert outside.read_text() == "mine"


def test_a_full_disk_leaves_no_new_folder(tmp_path):
    with pytest.raises(OSError, match=r"Cannot write .*new"), files_of_at_most(100):
        save_folder(tmp_path / "all/new", FIRST | {"big.txt": "x" * 200}, "site")
    assert everything(tmp_path) == {}


def test_a_file_in_the_place_of_a_folder_is_one_line_and_stays(tmp_path):
    (tmp_path / "a").write_text("mine")
    for folder in tmp_path, tmp_path / "a":
        with pytest.raises(OSError, match="Cannot write"):
            save_folder(folder, FIRST, "site")
        assert everything(tmp_path) == {"a": b"mine"}


@pytest.mark.parametrize("moves", range(8))
def test_an_interruption_at_any_move_leaves_the_last_folder(tmp_path, monkeypatch, moves):
    save_folder(tmp_path, FIRST, "site")
    before, rename, made = everything(tmp_path), Path.rename, iter(range(99))

    def interrupted(source, target):
        if next(made) == moves:
            raise KeyboardInterrupt
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        save_folder(tmp_path, {"index.html": "two", "d/4.csv": "four"}, "site")
    assert everything(tmp_path) == before
