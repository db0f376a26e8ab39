"""The files, judged by a calculation that shares no code with what made them."""

import csv
import html
import re
import shlex
from collections import Counter
from fractions import Fraction
from functools import cache
from hashlib import sha256
from itertools import pairwise, product
from math import log
from typing import NamedTuple

import pytest

from treeviz.practice.worksheets import CRITERIA, KINDS, Homework, paper

STUDENTS = 60
every_set = pytest.mark.parametrize(("criterion", "kind"), list(product(CRITERIA, KINDS)))


def impurity(criterion, rows):
    y = [row[-1] for row in rows]
    if criterion == "squared_error":
        return Fraction(sum((int(a) - int(b)) ** 2 for a in y for b in y), 2 * len(y) ** 2)
    if criterion == "gini":
        return Fraction(sum(a != b for a in y for b in y), len(y) ** 2)
    if criterion == "entropy":
        return sum(log(len(y) / y.count(each), 2) for each in y) / len(y)
    return Fraction(len(y) - max(map(y.count, y)), len(y))


def candidates(names, rows):
    """By question, the rows that meet each of its conditions."""
    for column, name in enumerate(names[:-1]):
        words = sorted({row[column] for row in rows})
        if words[0].isdigit():
            for cut in ((a + b) / 2 for a, b in pairwise(sorted(map(int, words)))):
                low = [row for row in rows if int(row[column]) <= cut]
                high = [row for row in rows if int(row[column]) > cut]
                yield f"{name} <= {cut:g}", {f"{name} <= {cut:g}": low, f"{name} > {cut:g}": high}
        elif len(words) > 1:
            yield name, {f"{name} is {w}": [r for r in rows if r[column] == w] for w in words}


class Node(NamedTuple):
    path: tuple
    rows: list
    gains: dict
    sums: int  # branches that are not pure


def grown(criterion, names, rows, path=()):
    tried = dict(candidates(names, rows)) if impurity(criterion, rows) else {}
    gains = {
        question: impurity(criterion, rows)
        - sum(len(part) * impurity(criterion, part) for part in parts.values()) / len(rows)
        for question, parts in tried.items()
    }
    sums = sum(impurity(criterion, part) > 0 for parts in tried.values() for part in parts.values())
    yield Node(path, rows, gains, sums)
    for condition, part in tried[max(gains, key=gains.get)].items() if tried else ():
        yield from grown(criterion, names, part, (*path, condition))


@cache
def made(criterion, kind):
    files = Homework(STUDENTS, 7, criterion, kind).files()
    tables = [list(csv.reader(files[name].splitlines())) for name in files if "/" in name]
    trees = [list(grown(criterion, table[0], table[1:])) for table in tables]
    return files, tables, trees, list(csv.DictReader(files["answers.csv"].splitlines()))


def pages(document):
    return [html.unescape(page) for page in document.split("<section")[1:]]


def rounds_to(written, value):
    return abs(float(written) - value) <= 0.0005 + 1e-9


def holds(condition, row):
    name, sign, value = re.fullmatch(r"(.*) (<=|>|is) (\S+)", condition).groups()
    return row[name] == value if sign == "is" else (int(row[name]) > float(value)) == (sign == ">")


@every_set
@pytest.mark.slow
def test_the_answers_and_the_key_agree_with_an_independent_calculation(criterion, kind):
    files, _, trees, answers = made(criterion, kind)
    papers = zip(pages(files["sheets.html"]), pages(files["key.html"])[:-1], strict=True)
    assert [row["sheet"] for row in answers] == [str(k + 1) for k in range(STUDENTS)]
    for tree, answer, (sheet, key) in zip(trees, answers, papers, strict=True):
        inner = [node for node in tree if node.gains]
        for name, node in zip(("root", "second"), inner, strict=True):
            listed = dict(each.split(": ") for each in answer[f"{name}_candidates"].split(" | "))
            assert listed.keys() == node.gains.keys()
            assert all(rounds_to(listed[each], gain) for each, gain in node.gains.items())
            assert answer[f"{name}_split"] == max(node.gains, key=node.gains.get)
            assert rounds_to(answer[f"{name}_gain"], max(node.gains.values()))
            assert rounds_to(answer[f"{name}_impurity"], impurity(criterion, node.rows))
        assert (answer["second_node"],) == inner[1].path

        worked = re.findall(r'<h3>(.*?)</h3>.*?class="result".*?label=".*?= (\S+)"', key)
        gains = [each for node in inner for each in node.gains.items()]
        for (asked, written), (question, gain) in zip(worked, gains, strict=True):
            assert asked.replace("≤", "<=") == question
            assert rounds_to(written, gain)

        leaves = {node.path: node.rows[0][-1] for node in tree if not node.gains}
        rules = {f"if {' and '.join(path)} then {target}" for path, target in leaves.items()}
        assert set(answer["tree"].split(" | ")) == rules
        cells = re.search(r"New row: </b>(.*?)\.", sheet)[1].split(", ")
        new = dict(cell.split(" = ") for cell in cells)
        reached = [leaves[path] for path in leaves if all(holds(each, new) for each in path)]
        assert reached == [answer["prediction"]]


@every_set
def test_every_sheet_is_the_same_work_and_has_clear_winners_and_pure_leaves(criterion, kind):
    works = set()
    for tree in made(criterion, kind)[2]:
        inner = [node for node in tree if node.gains]
        for node in inner:
            best, runner_up = sorted(node.gains.values(), reverse=True)[:2]
            assert best - runner_up > 0.01
        assert all(impurity(criterion, node.rows) == 0 for node in tree if not node.gains)
        shape = tuple(sorted((len(node.path), len(node.gains)) for node in tree))
        sizes = tuple(sorted(len(node.rows) for node in tree if len(node.path) < 2))
        works.add((shape, sizes, len(inner[1].rows), sum(node.sums for node in tree)))
    assert len(works) == 1


@every_set
def test_no_two_students_share_a_table_or_a_tree_and_any_column_may_be_the_root(criterion, kind):
    _, tables, _, answers = made(criterion, kind)
    contents = {
        repr(sorted(sorted(zip(names, row, strict=True)) for row in rows))
        for names, *rows in tables
    }
    assert (
        len(contents) == len({frozenset(row["tree"].split(" | ")) for row in answers}) == STUDENTS
    )
    roots = Counter(
        table[0].index(row["root_split"].split(" <=")[0])
        for table, row in zip(tables, answers, strict=True)
    )
    assert len(roots) == len(tables[0][0]) - 1
    assert max(roots.values()) < 0.7 * STUDENTS
    assert len({row["root_gain"] for row in answers}) > 1


@every_set
def test_a_sheet_shows_its_table_and_only_its_story_and_new_row_set_it_apart(criterion, kind):
    files, tables, _, _ = made(criterion, kind)
    frames = set()
    for sheet, (_, *rows) in zip(pages(files["sheets.html"]), tables, strict=True):
        shown = re.findall(r"<td[^>]*>([^<]+)</td>", sheet)
        assert shown == [cell for row in rows for cell in row]
        own = r'<table class="rows">.*?</p>|sheet \d+|New row:.*?\.|“.*?”|</body>.*'
        frames.add(re.sub(own, "", sheet, flags=re.DOTALL))
    assert len(frames) == 1


@every_set
def test_no_answer_is_a_formula_or_needs_an_encoding_in_a_spreadsheet(criterion, kind):
    files, _, _, answers = made(criterion, kind)
    assert files["answers.csv"].isascii()
    assert all(re.fullmatch(r"\w[^;\t/]*", cell) for row in answers for cell in row.values())


def test_only_the_keys_last_page_holds_the_seed_which_is_long_and_new_each_time():
    homework = Homework(3, criterion="entropy", kind="mixed")
    files = homework.files()
    assert [name for name in files if str(homework.seed) in files[name]] == ["key.html"]
    assert [str(homework.seed) in page for page in pages(files["key.html"])] == [0, 0, 0, 1]
    assert paper.command_in(files["key.html"]) == homework.command
    assert homework.seed != Homework(3).seed
    assert not homework.warning
    assert Homework(3, seed=7).warning


def test_a_title_is_one_line_of_text_on_each_sheet_and_key_and_changes_no_table():
    title = "<b>Zoë's</b> $HOME & co"
    files, untitled = Homework(2, 7, title=f" {title}\n\x1b").files(), Homework(2, 7).files()
    assert [name for name in files if files[name] != untitled[name]] == ["sheets.html", "key.html"]
    assert all(title in page for page in pages(files["sheets.html"]) + pages(files["key.html"])[:2])
    assert "<b>Zoë" not in files["sheets.html"] + files["key.html"]
    assert shlex.split(paper.command_in(files["key.html"]))[-4:-2] == ["--title", title]
    with pytest.raises(ValueError, match="at most 40 characters, not 41"):
        Homework(2, title="x" * 41)


def test_a_latecomer_changes_no_other_sheet():
    few, more = Homework(5, 7).files(), made("gini", "numbers")[0]
    assert all(more[name].startswith(few[name]) for name in few if name.endswith(".csv"))
    assert pages(few["sheets.html"])[:4] == pages(more["sheets.html"])[:4]


# Teachers print a key long after its sheets. If this fails, mend the code and not the digest.
@pytest.mark.parametrize(
    ("kind", "digest"),
    [
        ("numbers", "5e9fa6fb78f1972c"),
        ("categories", "c9566df9647c8fd6"),
        ("mixed", "308636fe91608baf"),
    ],
)
@pytest.mark.slow
def test_a_seed_gives_the_sheets_that_it_always_gave(kind, digest):
    drawn = [
        (
            sheet.table.target,
            [(f.name, f.levels) for f in sheet.table.features],
            sheet.new_row,
            sheet.table.X.tolist(),
            sheet.table.y.tolist(),
        )
        for criterion in ("gini", "entropy", "misclassification", "squared_error")
        for sheet in Homework(150 if criterion == "gini" else 20, 7, criterion, kind).sheets()
    ]
    assert sha256(repr(drawn).encode()).hexdigest()[:16] == digest
