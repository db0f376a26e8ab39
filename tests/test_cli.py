import inspect
import os
import pty
import shlex
import subprocess
import sys
import warnings
from unittest.mock import Mock

import pytest

import treeviz
from tests.drive import ROOT, SCRIPTS, server
from treeviz.cart import checkpoint
from treeviz.cli import common, main


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The working folder and the home, with a table in it."""
    rows = "".join(f"P{k};{k % 7},5;{'été' if k % 7 > 2 else 'no'}\n" for k in range(30))
    (tmp_path / "t.csv").write_text(f"pupil;hours;passed\n{rows}", "cp1252")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.fixture
def run(home, monkeypatch, capfd):
    """The command in this process, which spares each call the import of pandas."""

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["treeviz", *map(str, arguments)])
        code = 0
        with warnings.catch_warnings(action="error"):  # one would be printed among the messages
            try:
                main()
            except SystemExit as stop:
                code = stop.code
        if isinstance(code, str):  # as Python does on its way out
            print(code, file=sys.stderr)
            code = 1
        return subprocess.CompletedProcess(arguments, code, *capfd.readouterr())

    return command


def installed(*arguments):
    """The command in a process of its own."""
    return subprocess.run([SCRIPTS / "treeviz", *arguments], capture_output=True, encoding="utf-8")


def test_rules_prints_the_trees_rules_and_score_with_notices_apart(home, tmp_path):
    done, data = installed("rules", "t.csv"), treeviz.read_table(tmp_path / "t.csv")
    rules = treeviz.fit(data.X, data.y).rules()
    assert "if hours > 3 then été" in rules
    assert done.stdout == f"{rules}\n\nTraining accuracy: 100% (30 of 30)\n"
    assert "pupil" in done.stderr


def test_rules_scores_a_regression_by_r2(run):
    assert "Training R²: " in run("rules", "t.csv", "--target", "HOURS").stdout


@pytest.mark.parametrize(
    "setting",
    [
        {"criterion": "entropy"},
        {"max_leaf_nodes": 5},
        {"min_samples_split": 100},
        {"min_samples_leaf": 50},
        {"ccp_alpha": 0.01},
    ],
    ids=str,
)
def test_rules_takes_each_setting_of_fit(run, setting):
    ((name, value),) = setting.items()
    file = ROOT / "data/pima.csv"
    data, done = treeviz.read_table(file), run("rules", file, f"--{name.replace('_', '-')}={value}")
    expected = treeviz.fit(data.X, data.y, **setting).rules()
    assert done.stdout.startswith(f"{expected}\n\n")
    assert expected != treeviz.fit(data.X, data.y).rules()


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("--target hours --criterion entropy", "“hours” was read as numbers"),
        ("--criterion squared_error", "“passed” was read as classes"),
    ],
)
def test_rules_refuses_a_criterion_that_does_not_suit_the_target(run, arguments, advice):
    done = run("rules", "t.csv", *arguments.split())
    assert (done.returncode, done.stdout) == (1, "")
    assert advice in done.stderr.splitlines()[-1]


def test_rules_says_when_pruning_left_only_the_root(run):
    assert "Pruning left a single leaf" in run("rules", "t.csv", "--ccp-alpha", "1").stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("rules absent.csv", "absent.csv"),
        ("rules t.csv --target grade", "grade"),
        ("rules t.csv --max-depth -1", "--max-depth"),
        ("rules t.csv --min-samples-split 1", "--min-samples-split"),
        ("rules t.csv --criterion chaos", "'gini', 'entropy'"),
        ("rules t.csv --ccp-alpha nan", "ccp_alpha must be a number of at least 0"),
        ("export lesson -o x.html", "lesson"),
        ("export overfit --max-depth 3 -o x.html", "does not take max_depth"),
        ("export grow --horizontal height -o x.html", "no feature “height”"),
        ("export grow --at 8 -o x.html", "from 0 to 7"),
        ("export grow -o nowhere/x.html", "nowhere"),
        ("export grow --target passed -o x.html", "--target is for a file"),
        ("export grow -o .", "Cannot write .: Is a directory"),
        ("rules t.csv --type hours", "such as zip=text"),
        ("rules t.csv --encoding klingon", "klingon"),
    ],
)
def test_bad_input_gets_one_line_and_a_failing_exit(run, tmp_path, arguments, cause):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["t.csv"]


@pytest.mark.slow
def test_a_port_in_use_is_named_without_a_traceback():
    with server() as first:
        port = first.url.rsplit(":")[-1]
        done = installed("--port", port)
    assert done.returncode == 1
    assert port in done.stderr
    assert "Traceback" not in done.stderr


def test_a_single_leaf_comes_with_its_reason(run, tmp_path):
    (tmp_path / "t.csv").write_text("size,kind\n4,oak\n4,oak\n4,elm\n")
    done = run("rules", "t.csv")
    assert done.stdout.startswith("always oak")
    assert "share a point" in done.stderr


@pytest.mark.parametrize("name", ["t.csv", "~/t.csv", "link.html"])
def test_an_export_never_replaces_a_table(run, tmp_path, name):
    (tmp_path / "link.html").symlink_to("t.csv")
    before = (tmp_path / "t.csv").read_bytes()
    done = run("export", "grow", "--data=~/t.csv", "-o", name)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "overwrite" in done.stderr
    assert (tmp_path / "t.csv").read_bytes() == before


def test_an_export_replaces_no_table_that_is_named_or_begins_like_a_page(run, tmp_path):
    (tmp_path / "t.csv").rename(tmp_path / "t.html")
    assert "overwrite" in run("export", "grow", "-o", "t.html").stderr
    (tmp_path / "t.html").write_text("<b>x</b>,y\n1,a\n2,b\n")
    assert "overwrite" in run("export", "grow", "--data=~/t.html", "-o", "t.html").stderr


def test_the_command_line_takes_every_correction_that_python_does(run, tmp_path):
    rows = "".join(f"0{k % 3}|{k},250|{k % 2}|{k % 3}\n" for k in range(12))
    (tmp_path / "t.csv").write_text(f"x\nkod|gość|płeć|y\n{rows}", "cp1250")
    done = run(
        *("rules", "t.csv", "--encoding", "cp1250", "--separator", "bar", "--decimal", "comma"),
        *("--header", "2", "--first-row", "4", "--last-row", "12", "--target", "gość"),
        *("--task", "regression", "--type", "kod=text", "--use", "kod", "--leave-out", "y"),
    )
    data = treeviz.read_table(
        tmp_path / "t.csv", "gość", encoding="cp1250", separator="|", decimal=",", header=2,
        first_row=4, last_row=12, task="regression", types={"kod": "text"},
        use={"kod": True, "y": False},
    )  # fmt: skip
    assert data.y.tolist() == [k + 0.25 for k in range(1, 10)]
    assert done.stdout.startswith(treeviz.fit(data.X, data.y).rules())
    corrections = set(inspect.signature(treeviz.read_table).parameters) - {"source", "types"}
    assert corrections <= set(common.READING)


def test_rules_stops_at_the_lessons_depth_and_says_so_unless_told_to_go_on(run, tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n" + "".join(f"{k},{'ab'[k % 2]}\n" for k in range(100)))
    stopped, whole = run("rules", "t.csv"), run("rules", "t.csv", "--max-depth", "200")
    assert "stopped at depth 64" in stopped.stderr
    assert (stopped.stdout.count("then"), whole.stdout.count("then")) == (65, 100)
    assert "stopped" not in whole.stderr


def test_long_work_shows_its_seconds_on_a_terminal_alone(monkeypatch, capsys):
    def work():
        monkeypatch.setattr(common, "time", Mock(**{"monotonic.side_effect": [0, 0.5, 2.5]}))
        with common.progress():
            checkpoint()
            checkpoint()

    work()
    assert capsys.readouterr().err == ""
    screen, terminal = pty.openpty()
    with os.fdopen(terminal, "w", encoding="utf-8") as stream, monkeypatch.context() as patch:
        patch.setattr("sys.stderr", stream)
        work()
        assert os.read(screen, 100).decode().startswith("\rGrowing… 2 s")
    os.close(screen)


def texts(folder):
    return {path.name: path.read_text() for path in folder.rglob("*") if path.is_file()}


def again(said):
    """The arguments of the command that was printed, for the folder hw."""
    return shlex.split(said.partition("treeviz ")[2].splitlines()[0].replace("FOLDER", "hw"))


@pytest.mark.parametrize("moved", [[], ["key.html"], ["key.html", "sheets.html", "answers.csv"]])
def test_worksheet_without_a_seed_leaves_a_folders_set_alone(run, tmp_path, moved):
    run("worksheet", "--students", "2", "-o", "hw")
    for name in moved:
        (tmp_path / "hw" / name).unlink()
    before, done = texts(tmp_path / "hw"), run("worksheet", "--students", "3", "-o", "hw")
    assert (done.returncode, done.stderr.count("\n"), texts(tmp_path / "hw")) == (1, 1, before)
    assert "latecomer" in done.stderr
    assert "another folder" in done.stderr


def test_worksheet_adds_a_latecomer_by_the_command_that_it_printed(run, tmp_path):
    done = run("worksheet", "--students", "2", "--kind", "mixed", "--title", "Al's $1", "-o", "hw")
    first = texts(tmp_path / "hw/tables")
    late = run(*again(done.stdout), "--students", "3")
    assert (done.stderr, late.stderr) == ("", "")
    assert first.items() < texts(tmp_path / "hw/tables").items()
    assert "$1" in texts(tmp_path / "hw")["sheets.html"]


def test_worksheet_says_how_to_get_back_the_set_that_a_seed_replaces(run, tmp_path):
    run("worksheet", "--students", "2", "--title", "Q&A", "-o", "hw")
    first = texts(tmp_path / "hw")
    other = run("worksheet", "--students", "1", "--seed", "7", "-o", "hw")
    assert list(texts(tmp_path / "hw/tables")) == ["001.csv"]
    assert "guesses the seed" in other.stderr
    (tmp_path / "hw/key.html").unlink()
    assert "run the command on its key’s last page" in run(*again(other.stderr)).stderr
    assert texts(tmp_path / "hw") == first


@pytest.mark.parametrize(
    "command", ["rules t.csv --target hours", "worksheet --students 1 --seed 7 -o hw"]
)
def test_squared_error_may_be_called_variance(run, command):
    one, other = (run(*command.split(), "--criterion", c) for c in ("Variance", "squared_error"))
    assert (one.returncode, one.stdout) == (0, other.stdout)


@pytest.mark.parametrize("students", ["0", "501", "1000000000"])
def test_worksheet_refuses_too_few_or_too_many_students_and_writes_nothing(run, tmp_path, students):
    done = run("worksheet", "--students", students, "-o", "hw")
    assert done.stderr == f"treeviz: A set is for 1 to 500 students, not {students}.\n"
    assert not (tmp_path / "hw").exists()
