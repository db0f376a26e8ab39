import os
import re
import subprocess
from math import log2

import pytest

import treeviz
from tests.drive import ROOT, SCRIPTS
from treeviz.lessons import OPTIONS

PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    ("name", "least", "saved"),
    [("python-and-cli", 11, 4), ("homework", 4, 2), ("your-model", 5, 1), ("estimators", 6, 0)],
)
@pytest.mark.slow
def test_the_examples_run_and_print_what_the_manual_says(
    name, least, saved, tmp_path, monkeypatch, capfd
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}")
    page = (ROOT / f"docs/{name}.md").read_text("utf-8")
    blocks, names, printed = re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL), {}, None
    assert len(blocks) >= least
    for kind, block in blocks:
        if kind == "text":
            assert printed == block
        elif kind == "python":
            exec(block, names)
        else:
            subprocess.run(["sh", "-ec", block], check=True)
        printed = capfd.readouterr().out
    assert len(list(tmp_path.rglob("*.html"))) == saved


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for path, anchor in re.findall(
        r"\]\((?!http)([^)#]+\.\w+)#?([^)]*)\)", page.read_text("utf-8")
    ):
        assert (page.parent / path).exists(), path
        if anchor:
            headings = re.findall(
                r"^#+ (.*)", (page.parent / path).read_text("utf-8"), re.MULTILINE
            )
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_setting_is_in_the_manual_with_its_key():
    rows = [
        row.split("|")[1:3] for row in (ROOT / "docs/settings.md").read_text("utf-8").split("\n")
    ]
    for name, option in OPTIONS.items():
        assert any(f"`{name}`" in row[0] and f"`{option.key}`" in row[1] for row in rows if row), (
            name
        )


@pytest.mark.parametrize(("criterion", "column"), [("entropy", 3), ("gini", 4)])
def test_the_worked_split_is_the_engines_and_its_sums_come_out(criterion, column):
    section = (ROOT / "docs/algorithm.md").read_text("utf-8").split("## One split, worked")[1]
    lines = re.findall(r"^\|(.*)\|$", section.split("\n## ")[0], re.MULTILINE)[2:]
    rows = [[cell.strip() for cell in line.split("|")] for line in lines]
    weather = treeviz.load("weather")
    _, step, *_ = treeviz.grow(weather.X, weather.y, criterion)
    tree = step.tree
    nodes = [step.node, tree.left[step.node], tree.right[step.node]]
    assert [said[-1] for said in tree.conditions(nodes[1:])] == [row[0] for row in rows[1:3]]
    assert tree.counts[nodes].tolist() == [[int(no), int(yes)] for _, yes, no, *_ in rows[:3]]
    figures = [*tree.impurity[nodes], step.gain, step.weighted_gain]
    python = str.maketrans({"−": "-", "×": "*", "²": "**2", "₂": "2"})
    for row, figure in zip(rows, figures, strict=True):
        terms, result = row[column].split(" = ")
        assert f"{eval(terms.translate(python), {'log2': log2}):.3f}" == result == f"{figure:.3f}"
