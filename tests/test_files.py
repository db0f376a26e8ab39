import resource
import signal
from contextlib import contextmanager

import pytest

from treeviz.files import save_html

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
