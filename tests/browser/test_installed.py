import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile

import pytest
from playwright.sync_api import expect

from tests.drive import ROOT, server
from treeviz.datasets import GENERATED, available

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


def build(checkout, *options):
    subprocess.run([sys.executable, "-m", "build", *options], cwd=checkout, check=True)
    return checkout / "dist"


def test_a_wheel_and_an_sdist_hold_the_product_and_no_strays(checkout):
    strays = ["data/marks.csv", ".streamlit/secrets.toml", "treeviz/marks.csv", "lesson.html"]
    strays += ["build/lib/treeviz/data/pima.csv", "build/lib/treeviz/gone.py"]
    new = [f"treeviz/new/part.{kind}" for kind in ("py", "js", "css", "html", "svg")]
    for name in strays + new:
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        (checkout / name).touch()
    (checkout / "data/pima.csv").unlink(missing_ok=True)
    dist = build(checkout, "--wheel", "--sdist")
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as archive:
        wheel = {name for name in archive.namelist() if ".dist-info/" not in name}
    with tarfile.open(next(dist.glob("*.tar.gz"))) as archive:
        sdist = {name.split("/", 1)[1] for name in archive.getnames()}

    files = [path for path in (ROOT / "treeviz").rglob("*.*") if path.suffix != ".pyc"]
    code = {path.relative_to(ROOT).as_posix() for path in files} | set(new)
    tables = [f"data/{name}.csv" for name in available() if name not in (*GENERATED, "pima")]
    data = {"data/README.md", *tables}
    assert wheel == code | {f"treeviz/{name}" for name in data} | {"treeviz/config/config.toml"}
    top = {"app.py", "pyproject.toml", "requirements.txt", "README.md", "PKG-INFO"}
    assert sdist == code | data | top | {".streamlit/config.toml"}


def test_an_editable_install_finds_the_data_in_its_checkout(checkout, tmp_path):
    site = tmp_path / "site"
    install = sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, "-e", checkout
    subprocess.run(install, check=True)
    code = (
        f"import site; site.addsitedir({str(site)!r})\n"
        "from treeviz.datasets import built_in\n"
        "print(built_in.folder(), len(built_in.load('iris').table))"
    )
    said = subprocess.check_output([*PYTHON, "-c", code], cwd=tmp_path, env=LIBRARIES, text=True)
    assert said.strip() == f"{checkout / 'data'} 150"


def test_a_wheel_serves_the_app_with_its_data_and_its_settings(visit, checkout, tmp_path):
    with zipfile.ZipFile(next(build(checkout).glob("*.whl"))) as wheel:  # made from the sdist
        wheel.extractall(tmp_path / "site")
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
