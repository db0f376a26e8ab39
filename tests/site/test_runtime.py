import os
import sys
from dataclasses import replace
from hashlib import sha256

import pytest

from tests.drive import free_port
from treeviz.site import runtime

SMALL = replace(runtime.PYODIDE, sha256=sha256(b"right").hexdigest())


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "treeviz"


@pytest.fixture
def npm_gives(tmp_path, monkeypatch):
    def install(content):
        (npm := tmp_path / "npm").write_text(f"#!/bin/sh\nprintf {content} > {SMALL.file}\n")
        npm.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return install


def test_a_file_is_fetched_once_and_again_if_it_is_damaged(npm_gives):
    npm_gives("right")
    told = []
    runtime.fetched(SMALL, told.append)
    runtime.fetched(SMALL, told.append).write_bytes(b"damaged")
    assert len(told) == 1
    assert runtime.fetched(SMALL, told.append).read_bytes() == b"right"


def test_a_file_with_another_checksum_is_not_kept(npm_gives, cache):
    npm_gives("other")
    with pytest.raises(OSError, match="wrong checksum"):
        runtime.fetched(SMALL)
    assert list(cache.iterdir()) == []


@pytest.mark.parametrize("download", [runtime.PYODIDE, runtime.NUMPY])
def test_each_client_that_reaches_no_registry_is_said_to_be_offline(download, monkeypatch):
    nowhere = f"http://127.0.0.1:{free_port()}/"
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    for name in "npm_config_registry", "PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL":
        monkeypatch.setenv(name, nowhere)
    with pytest.raises(OSError, match=f"{download.title} could not be fetched. Is this .* offline"):
        runtime.fetched(download)


def test_without_npm_the_extra_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys.modules["sysconfig"], "get_path", lambda name: str(tmp_path))
    with pytest.raises(OSError, match=r"pip install .*\[site\]"):
        runtime.fetched(SMALL)
