import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import treeviz
from tests.scenes import build, caption, lines, nodes, table
from treeviz.lessons.common.settings import LessonError


def verdict(data, **settings):
    return caption(build("read", data, view="faceoff", **settings))


def check_code(scene, folder, before=""):
    """The code, in a fresh process, prints the scores that the page gives for scikit-learn."""
    (code,) = lines(scene.panels["code"])
    done = subprocess.run(
        [sys.executable, "-c", before + code], capture_output=True, text=True, cwd=folder
    )
    scores = re.findall(r"-?\d+\.\d{3}", lines(scene.panels["scores"])[1])
    assert done.stdout.split() == scores, done.stderr
    assert len(scores) == 2


def grades():
    rng = np.random.default_rng(0)
    day, hours = rng.integers(400, size=200), rng.normal(5, 2, 200).round(1)
    school, effort = rng.choice(list("ABCD"), 200), rng.integers(3, size=200)
    mark = day / 50 + hours + 3 * np.isin(school, list("AC")) + 2 * effort + rng.normal(size=200)
    return pd.DataFrame(
        {
            "mark": mark.round(1),
            "school": np.where(rng.random(200) < 0.1, None, school),
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(day, "D"),
            "hours": np.where(rng.random(200) < 0.1, np.nan, hours),
            "effort": pd.Categorical.from_codes(effort, ["low", "mid", "high"], ordered=True),
            "room": rng.integers(1, 5, 200),
        }
    )


def test_the_pima_face_off_is_a_draw_with_one_tie_broken_differently():
    ours, theirs = lines(build("read", "pima", view="faceoff").panels["scores"])
    why = verdict("pima")
    assert ours == "treeviz: training accuracy 0.823, test 0.736, 16 leaves"
    assert theirs == "scikit-learn: training accuracy 0.823, test 0.736, 16 leaves"
    assert "100% of 231" in why
    assert "The two tie" in why


@pytest.mark.parametrize(
    ("name", "settings"),
    [("penguins", {"criterion": "entropy", "seed": 3}), ("sine", {"size": 90, "test_share": 0.5})],
)
@pytest.mark.slow
def test_the_code_runs_as_copied_on_built_in_data(name, settings, tmp_path):
    check_code(build("read", name, view="faceoff", **settings), tmp_path)


@pytest.mark.slow
def test_the_code_runs_as_copied_on_an_upload_with_corrections(tmp_path):
    file = tmp_path / "grades.csv"
    grades().to_csv(file, sep=";", decimal=",", index=False)
    data = treeviz.read_table(file, "mark", types={"room": "text"}, use={"effort": False})
    check_code(build("read", data, view="faceoff", min_samples_leaf=3), tmp_path)


@pytest.mark.slow
def test_the_code_starts_from_x_and_y_where_no_call_gives_the_data(tmp_path):
    X = grades()
    y = X.pop("mark") > 14
    pd.to_pickle((X, y), tmp_path / "mine")
    scene = build("read", treeviz.Dataset.of("mine", X, y), view="faceoff")
    check_code(scene, tmp_path, "import pandas; X, y = pandas.read_pickle('mine')\n")
    asked = dict(card["wordings"][0] for card in nodes(scene.panels["side"], 0).values())
    assert re.fullmatch(r"≤ 202\d-\d\d-\d\d", asked["day"])
    assert asked["effort"] in ("≤ low", "≤ mid")


def test_one_hot_columns_are_blamed_only_where_we_group_categories():
    grouped = table(colour=list("abcd") * 10, y=["no", "yes"] * 20)
    assert "On one-hot columns it can split off only one category" in verdict(grouped)
    assert "one-hot" not in verdict("penguins")


def test_rounding_is_blamed_where_it_hides_our_cut():
    data = table(x=[2.0**24, 2.0**24 + 1] * 20, colour=list("aabb") * 10, y=["no", "yes"] * 20)
    assert "It rounds numbers" in verdict(data)
    assert "one-hot" not in verdict(data)


def test_without_scikit_learn_the_face_off_says_what_it_needs(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn.tree", None)
    with pytest.raises(LessonError, match="needs scikit-learn, and is in the treeviz app"):
        verdict("iris")
