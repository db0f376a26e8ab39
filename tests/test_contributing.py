"""The examples of docs/contributing.md, applied to a copy of the package and run there."""

import os
import re
import shutil
import subprocess
import sys
from textwrap import dedent

import pytest

from tests.drive import ROOT

pytestmark = pytest.mark.slow


def apply(code, file):
    """Write a new file. In an old one, put the code before the table, and its entry at the end."""
    if not file.exists():
        return file.write_text(code, "utf-8")
    above, name, entry = re.fullmatch(
        r"(.*?)(\w+) = \{\n    # \.\.\.\n(.*)\}\n", code, re.S
    ).groups()
    source = file.read_text("utf-8")
    table = re.search(rf"^{name}\b.*?^(?=\}})", source, re.S | re.M)[0]
    file.write_text(source.replace(table, above + table + entry), "utf-8")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Run a program in the changed copy, and return what it prints."""
    copy = tmp_path_factory.mktemp("copy")
    for folder in "treeviz", "data", "tests":
        shutil.copytree(ROOT / folder, copy / folder)
    page = (ROOT / "docs/contributing.md").read_text("utf-8")
    for path, code in re.findall(r"```python\n# (\S+)\n(.*?)```", page, re.S):
        apply(code, copy / path)

    def run(program):
        done = subprocess.run(
            [sys.executable, "-X", "utf8", "-c", dedent(program)],
            cwd=copy,
            env=os.environ | {"PYTHONPATH": str(copy)},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    return run


def test_the_lesson_opens_from_a_link_and_takes_awkward_tables(run):
    printed = run("""
        from tests.lessons.test_walk import AWKWARD, check_or_refused
        from tests.scenes import nodes, scene_of, visiting

        visit = visiting("/rows?data=iris&portions=3")
        scene = scene_of(visit)
        print(*scene.slider.values)
        first, last = (set(nodes(scene.panels["tree"], notch)) for notch in (0, 2))
        assert first and last and first.isdisjoint(last)  # a shared id would mix up their bars
        print(*(control.value for control in visit.controls() if control.label == "Portions"))
        print(*(kind for kind, data in AWKWARD.items() if check_or_refused("rows", data)))
    """)
    assert printed == ["35 70 105", "3", "one row"]


def test_the_criterion_is_exact_and_reaches_python_and_the_command_line(run):
    printed = run("""
        import sys
        from dataclasses import replace
        import treeviz.cli
        from tests.cart.tables import random_table
        from tests.cart.test_grower import assert_follows_the_reference

        for table, limits in map(random_table, range(60)):
            if not limits.regression:
                assert_follows_the_reference(table, replace(limits, criterion="cubic"))
        iris = treeviz.load("iris")
        tree = treeviz.fit(iris.X, iris.y, criterion="cubic")
        print(f"{tree.impurity[0]:.4f} {tree.gain[0]:.4f}")
        sys.argv = "treeviz rules data/iris.csv --criterion cubic --max-depth 1".split()
        treeviz.cli.main()
    """)
    assert printed[0] == f"{8 / 9:.4f} {8 / 9 - 2 / 3 * 3 / 4:.4f}"
    assert "then setosa (50 rows" in printed[1]


def test_every_page_takes_the_criterion_or_says_why_not(run):
    printed = run("""
        from tests.scenes import VIEWS, build, sheet, visiting
        from treeviz.lessons import LessonError

        for name, settings in [*VIEWS, ("draw", {}), ("practice", {})]:
            try:
                scene = build(name, criterion="cubic", **settings).to_json()
                assert "Classifier(criterion='cubic'" not in scene
            except LessonError as error:
                print(error)
        (menu,) = (each for each in visiting("/grow").controls() if each.name == "criterion")
        print(*menu.choices.values(), sep=", ")
        print(sheet(build("grow", criterion="cubic"), "root")[-1][-1])
    """)
    assert printed == [
        "Worked needs a criterion that textbook.py has, and cubic is not one.",
        "There is no face-off: scikit-learn has no criterion cubic.",
        "Gini, Entropy, Cubic impurity",
        "1 − Σ pₖ³ = 0.889",
    ]
