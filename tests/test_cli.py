import subprocess

import pytest

import treeviz
from tests.drive import SCRIPTS, server


@pytest.fixture
def run(tmp_path):
    rows = "".join(f"P{k};{k % 7},5;{'été' if k % 7 > 2 else 'no'}\n" for k in range(30))
    (tmp_path / "t.csv").write_text(f"pupil;hours;passed\n{rows}", "cp1252")

    def command(*arguments):
        options = {"cwd": tmp_path, "capture_output": True, "encoding": "utf-8"}
        return subprocess.run([SCRIPTS / "treeviz", *arguments], check=False, **options)

    return command


def test_rules_prints_the_trees_rules_and_score_with_notices_apart(run, tmp_path):
    done, data = run("rules", "t.csv"), treeviz.read_table(tmp_path / "t.csv")
    rules = treeviz.fit(data.X, data.y).rules()
    assert "if hours > 3 then été" in rules
    assert done.stdout == f"{rules}\n\nTraining accuracy: 100% (30 of 30)\n"
    assert "pupil" in done.stderr


def test_rules_scores_a_regression_by_r2(run):
    assert "Training R²: " in run("rules", "t.csv", "--target", "HOURS").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("rules absent.csv", "absent.csv"),
        ("rules t.csv --target grade", "grade"),
        ("rules t.csv --max-depth -1", "--max-depth"),
        ("export lesson -o x.html", "lesson"),
        ("export overfit --max-depth 3 -o x.html", "does not take max_depth"),
        ("export grow --horizontal height -o x.html", "no feature “height”"),
        ("export grow --at 8 -o x.html", "from 0 to 7"),
        ("export grow -o nowhere/x.html", "nowhere"),
        ("export grow --data t.csv -o t.csv", "overwrite"),
    ],
)
def test_bad_input_gets_one_line_and_a_failing_exit(run, tmp_path, arguments, cause):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["t.csv"]


def test_a_port_in_use_is_named_without_a_traceback(run):
    with server() as first:
        port = first.url.rsplit(":")[-1]
        done = run("--port", port)
    assert done.returncode == 1
    assert port in done.stderr
    assert "Traceback" not in done.stderr


def test_a_single_leaf_comes_with_its_reason(run, tmp_path):
    (tmp_path / "t.csv").write_text("size,kind\n4,oak\n4,oak\n4,elm\n")
    done = run("rules", "t.csv")
    assert done.stdout.startswith("always oak")
    assert "share a point" in done.stderr
