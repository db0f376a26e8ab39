import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest
from playwright.sync_api import expect

from tests.drive import ROOT, server

SOURCES = [
    "treeviz",
    "data",
    ".streamlit",
    "app.py",
    "pyproject.toml",
    "requirements.txt",
    "README.md",
]
# -S leaves out the editable install, so only the copy under test can be imported.
PYTHON = sys.executable, "-S"
LIBRARIES = {"PYTHONPATH": sysconfig.get_path("purelib")}


@pytest.fixture
def checkout(tmp_path):
    (folder := tmp_path / "checkout").mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    return folder


def test_a_wheel_serves_the_app_with_its_data_and_its_settings(visit, checkout, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "-o", tmp_path], cwd=checkout, check=True
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    start = *PYTHON, "-c", "from treeviz.cli import main; main()", "--port", "{port}"
    with server(*start, cwd=tmp_path / "site", env=LIBRARIES) as process:
        visitor = visit(f"{process.url}/overfit")
        expect(visitor.caption).to_contain_text("(170 of 231)")
        expect(visitor.page.get_by_text("Deploy")).to_have_count(0)
        assert "usage statistics" not in process.log()
        visitor.page.goto("about:blank")


def test_a_plain_checkout_without_pima_opens_on_generated_data(visit, checkout):
    (checkout / "data/pima.csv").unlink()
    start = *PYTHON, "-m", "streamlit", "run", "app.py", "--server.port={port}"
    with server(*start, cwd=checkout, env=LIBRARIES) as process:
        visitor = visit(f"{process.url}/overfit?data=pima")
        expect(visitor.caption).to_contain_text("of 210")
        expect(visitor.page.locator(".tv [role=alert]")).to_contain_text("has no pima data")
        visitor.page.goto("about:blank")
