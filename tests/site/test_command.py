import gzip
import os
import shutil
import subprocess
from zipfile import ZipFile

import pytest

from tests.browser.test_installed import LIBRARIES, PYTHON
from tests.drive import ROOT, SCRIPTS
from treeviz.site import tables


@pytest.fixture
def site(tmp_path):
    rows = "".join(f"Name{k % 3},{k % 7},{k % 2},{'ab'[k % 7 > 2]}\n" for k in range(30))
    for name in "a.csv", "b.csv":
        (tmp_path / name).write_text(f"pupil,hours,late,passed\n{rows}")

    def command(*arguments):
        options = {"cwd": tmp_path, "capture_output": True, "encoding": "utf-8"}
        return subprocess.run([SCRIPTS / "treeviz", "site", *arguments], check=False, **options)

    return command


def inside(folder):
    """Every file of a site, and of our archive in it."""
    found = {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}
    with ZipFile(folder / "assets/python/treeviz.zip") as archive:
        return found | {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.slow
def test_each_table_takes_its_own_options_and_a_second_run_replaces_the_site(site, tmp_path):
    shared, first = ["--leave-out", "pupil"], ["--data", "a.csv", "--target", "late"]
    done = site(*shared, *first, "out", "--data=b.csv", "--leave-out", "late")
    assert "a.csv is at ?data=a, predicting “late”. Its 30 rows become public" in done.stderr
    ZipFile(tmp_path / "out/assets/python/treeviz.zip").extractall(tmp_path / "seen")
    columns = {
        name: [*(feature.name for feature in data.table.features), data.table.target]
        for name, data in tables.unpacked(tmp_path / "seen").items()
    }
    assert columns == {"a": ["hours", "passed", "late"], "b": ["hours", "passed"]}
    assert not [name for name, each in inside(tmp_path / "out").items() if b"Name1" in each]

    (tmp_path / "out/CNAME").write_text("mine")
    before = inside(tmp_path / "out")
    assert site("out", "--data", "a.csv", "--target", "nothing").returncode == 1
    assert inside(tmp_path / "out") == before
    assert site("out").returncode == 0
    after = inside(tmp_path / "out")
    assert after["CNAME"] == b"mine"
    assert not [name for name in after if name.endswith(".npz")]
    assert (b"b.csv" in before["index.html"], b"b.csv" in after["index.html"]) == (True, False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["."], ". holds a.csv, and is no site"),
        (["a.csv"], "a.csv is a file"),
        (["out", "--target", "late"], "--target is for a file given with --data"),
        (
            ["out", "--data", "a.csv", "--header", "x", "--data", "b.csv", "--header", "1"],
            "--header",
        ),
        (["out", "--data", "c.csv", "--data", "a.csv"], "c.csv"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(site, tmp_path, arguments, cause):
    done = site(*arguments)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "b.csv"]


@pytest.mark.slow
def test_a_site_is_small_and_has_neither_a_deleted_table_nor_a_stray_one(tmp_path):
    for name in "treeviz", "data":
        shutil.copytree(ROOT / name, tmp_path / name)
    (tmp_path / "data/pima.csv").unlink(missing_ok=True)
    for stray in "marks.csv", "moons.csv":
        (tmp_path / "data" / stray).write_text("secret")
    command = *PYTHON, "-c", "from treeviz.cli import main; main()", "site", "out"
    subprocess.run(command, cwd=tmp_path, env=os.environ | LIBRARIES, check=True)

    found = inside(tmp_path / "out")
    tables = {name.split("/")[-1] for name in found if name.endswith(".csv")}
    assert tables == {
        f"{name}.csv" for name in ("iris", "breast_cancer", "penguins", "weather", "cars")
    }
    pages = [name for name in found if name.endswith("index.html")]
    assert not [name for name in pages if b"Pima" in found[name] or b"Glucose" in found[name]]

    files = [path for path in (tmp_path / "out").rglob("*") if path.is_file()]
    size = {
        str(p.relative_to(tmp_path / "out")): len(gzip.compress(p.read_bytes(), 6)) for p in files
    }
    assert sum(size.values()) < 15e6
    first = [f"assets/{name}" for name in ("plotly.js", "site.js", "site.css", "icon.svg")]
    assert max(size[name] for name in pages) + sum(size[name] for name in first) < 2e6
