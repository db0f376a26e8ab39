import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

import treeviz
from treeviz.datasets import GENERATED, TITLES, available, built_in, load


@pytest.mark.parametrize(
    ("name", "shape", "classes"),
    [
        ("iris", (150, 4), ("setosa", "versicolor", "virginica")),
        ("pima", (768, 8), ("negative", "positive")),
        ("breast_cancer", (569, 30), ("benign", "malignant")),
        ("penguins", (344, 7), ("Adelie", "Chinstrap", "Gentoo")),
        ("weather", (14, 4), ("no", "yes")),
        ("cars", (398, 7), ()),
        ("moons", (300, 2), ("A", "B")),
        ("sine", (300, 1), ()),
    ],
)
def test_tables_have_their_rows_and_classes(name, shape, classes):
    table = load(name).table
    assert (table.X.shape, table.class_names) == (shape, classes)


def test_pima_keeps_its_zeros_and_says_what_they_mean():
    pima = load("pima")
    assert (pima.X == 0).sum().tolist()[1:6] == [5, 35, 227, 374, 11]
    assert "zeros stand for missing" in pima.about


@pytest.mark.parametrize(("depth", "expected"), [(None, (16, 455, 107)), (4, (12, 453, 107))])
def test_named_diagnoses_give_the_known_breast_cancer_trees(depth, expected):
    data = load("breast_cancer")
    X, X_test, y, y_test = train_test_split(data.X, data.y, test_size=0.2, random_state=42)
    tree = treeviz.fit(X, y, max_depth=depth)
    right = (tree.predict(X) == y).sum(), (tree.predict(X_test) == y_test).sum()
    assert (tree.n_leaves, *right) == expected


@pytest.mark.parametrize("seed", [None, 0])
def test_default_xor_is_the_one_that_courses_print(seed):
    rng = np.random.default_rng(42)
    clouds = [rng.normal(at, 0.8, (75, 2)) for at in [(-2, -2), (2, 2), (-2, 2), (2, -2)]]
    data = load("xor", seed=seed)
    assert np.array_equal(data.X, np.vstack(clouds).round(3))
    assert data.y.tolist() == ["A"] * 150 + ["B"] * 150


def test_noise_flips_its_share_of_labels_and_moves_no_point():
    clean, noisy = load("diagonal"), load("diagonal", noise=0.2)
    assert ((clean.y == "B") == (clean.X.x2 > clean.X.x1)).all()
    assert clean.X.equals(noisy.X)
    assert (clean.y != noisy.y).sum() == 60


@pytest.mark.parametrize("name", GENERATED)
def test_a_seed_fixes_a_draw_of_any_size(name):
    first, again, other = (load(name, size=7, seed=seed).X for seed in (1, 1, 2))
    assert len(first) == 7
    assert first.equals(again)
    assert not first.equals(other)


@pytest.mark.parametrize("setting", [{"size": 0}, {"size": 2.5}, {"noise": 2}, {"seed": -1}])
def test_an_impossible_setting_is_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        load("moons", **setting)


def test_a_deleted_table_is_not_offered(monkeypatch, tmp_path):
    assert available() == list(TITLES)
    (tmp_path / "iris.csv").touch()
    monkeypatch.setattr(built_in, "folder", lambda: tmp_path)
    with pytest.raises(ValueError, match="'pima': choose from iris, xor, diagonal"):
        load("pima")


@pytest.mark.parametrize("name", [name for name in TITLES if name not in GENERATED])
def test_a_table_is_what_pandas_reads_from_its_file(name):
    data, frame = load(name), pd.read_csv(built_in.folder() / f"{name}.csv", dtype={"windy": str})
    pd.testing.assert_frame_equal(pd.concat([data.X, data.y], axis=1), frame)


@pytest.mark.parametrize("data", [load("cars"), load("moons", size=9, noise=0.25, seed=3)])
def test_a_datasets_code_gives_it_again(data):
    again = eval(data.code, {"treeviz": treeviz})
    assert again.X.equals(data.X)
    assert again.y.equals(data.y)
