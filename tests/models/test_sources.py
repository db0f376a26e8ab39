import re

import numpy as np
import pandas as pd
import pytest
from sklearn import preprocessing as pre
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest, VarianceThreshold
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline, make_union
from sklearn.tree import DecisionTreeClassifier

from tests.models.random_models import boundary_rows, labels, numbers
from treeviz import from_sklearn, show
from treeviz.models import read_model

pytestmark = pytest.mark.filterwarnings("ignore:Found unknown categories")

SCALERS = [
    pre.StandardScaler(),
    pre.StandardScaler(with_mean=False),
    pre.StandardScaler(with_std=False),
    pre.MinMaxScaler((-3, 7), clip=True),
    pre.MaxAbsScaler(),
    pre.RobustScaler(),
    pre.RobustScaler(with_centering=False, with_scaling=False),
    make_pipeline(pre.RobustScaler(), pre.MinMaxScaler()),
]


def birds(seed, rows=150):
    rng = np.random.default_rng(seed)
    island = rng.choice(["Biscoe", "Dream", "Torgersen", "Anvers"], rows, p=[0.4, 0.3, 0.27, 0.03])
    X = pd.DataFrame(
        {
            "mass": rng.integers(54, 126, rows) * 50.0,
            "island": pd.Series(island).mask(rng.random(rows) < 0.1),
            "bill": np.where(rng.random(rows) < 0.1, np.nan, rng.normal(44, 5, rows).round(1)),
            "sex": rng.choice(["female", "male"], rows),
            "tagged": rng.random(rows) < 0.5,
        }
    )
    return X, labels(X.mass / 900 + (island == "Dream") + X.tagged + rng.normal(size=rows), 3)


def random_pipeline(rng):
    def some(*steps):
        return steps[rng.integers(len(steps))]

    on_numbers = make_pipeline(
        some(None, SimpleImputer(add_indicator=True), KNNImputer()),
        some("passthrough", pre.FunctionTransformer(np.log1p), pre.PowerTransformer()),
        some(pre.StandardScaler(), pre.MinMaxScaler(), pre.RobustScaler()),
    )
    rare = {"min_frequency": some(None, 12)}
    ordinal = {"handle_unknown": "use_encoded_value", "unknown_value": some(-1, np.nan, 99)}
    on_text = make_pipeline(
        some("passthrough", SimpleImputer(strategy="most_frequent")),
        some(
            pre.OneHotEncoder(handle_unknown="ignore", **rare),
            pre.OneHotEncoder(handle_unknown="infrequent_if_exist", drop="first", **rare),
            pre.OneHotEncoder(handle_unknown="ignore", drop="if_binary", sparse_output=False),
            pre.OrdinalEncoder(**ordinal, **rare),
            pre.OrdinalEncoder(**ordinal, encoded_missing_value=-5),
        ),
    )
    columns = make_column_transformer(
        (on_text, ["island", "sex"]),
        (on_numbers, some(["bill", "mass"], [0, 2])),
        remainder=some("passthrough", "drop"),
        sparse_threshold=0,
    )
    after = some(
        [],
        [pre.StandardScaler()],
        [SimpleImputer(), SelectKBest(k=4)],
        [SimpleImputer(), make_union(PCA(2), VarianceThreshold())],
    )
    return make_pipeline(columns, *after, make_pipeline(DecisionTreeClassifier(random_state=0)))


def rules(X, y, *steps, **names):
    model = make_pipeline(*steps, DecisionTreeClassifier(random_state=0)).fit(X, y)
    lines = from_sklearn(model, X=X, y=y, **names).rules().splitlines()
    return [line.removeprefix("if ").partition(" then")[0] for line in lines]


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.slow
def test_a_pipeline_is_read_so_that_it_predicts_alike_on_new_rows(seed):
    (X, y), (new, _) = birds(seed), birds(seed + 1000)
    new.loc[::7, "island"] = "Ross"
    model = random_pipeline(np.random.default_rng(seed)).fit(X, y)
    tree = from_sklearn(model, X=X, y=y)
    np.testing.assert_array_equal(tree.predict_proba(new), model.predict_proba(new))
    np.testing.assert_array_equal(
        tree.values_of(tree.table(new, y).X), tree.values_of(tree.encoded(new))
    )
    assert tree.counts[0].tolist() == np.unique(y, return_counts=True)[1].tolist()
    assert tree.importances.max() >= model[-1][-1].feature_importances_.max() - 1e-12
    assert len(tree.rules().splitlines()) == model[-1][-1].get_n_leaves()


@pytest.mark.parametrize("scaler", SCALERS, ids=str)
@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_a_scaled_threshold_is_exact_and_in_the_original_unit(scaler, kind):
    X, signal = numbers(np.random.default_rng(0), gaps=True)
    y = labels(signal, 3)
    model = make_pipeline(scaler, DecisionTreeClassifier(random_state=0)).fit(X.astype(kind), y)
    tree = from_sklearn(model)
    rows = boundary_rows(tree, X).astype(kind)
    np.testing.assert_array_equal(tree.predict(rows), model.predict(rows))
    np.testing.assert_allclose(tree.importances, model[-1].feature_importances_, atol=1e-12)
    if kind is np.float64:
        np.testing.assert_array_equal(tree.table(X, y).X[:, [0, 2]], X[:, [0, 2]])
        tenths = tree.threshold[np.isin(tree.feature, [0, 2])]
        assert (tenths == tenths.round(2)).all()


def test_a_one_hot_column_reads_as_a_category():
    X = pd.DataFrame({"island": ["Biscoe", "Dream", "Torgersen"] * 2})
    for encoder in (pre.OneHotEncoder(), pre.OneHotEncoder(drop="first")):
        assert rules(X, X.island == "Dream", encoder) == [
            "island is Dream",
            "island is Biscoe or Torgersen",
        ]


def test_the_importance_of_a_category_is_that_of_all_its_columns():
    X, y = birds(0)
    X = X[["island", "sex"]]
    model = make_pipeline(pre.OneHotEncoder(), DecisionTreeClassifier()).fit(X, y)
    theirs = model[-1].feature_importances_
    assert from_sklearn(model).importances == pytest.approx([theirs[:5].sum(), theirs[5:].sum()])


def test_categories_whose_columns_were_left_out_are_the_others():
    X = pd.DataFrame({"c": list("aaaabbcd")})
    steps = pre.OneHotEncoder(), VarianceThreshold(0.2)
    assert rules(X, X.c == "a", *steps) == ["c is other", "c is a"]


def test_a_gap_that_is_a_category_reads_as_missing():
    X = pd.DataFrame({"c": ["a", "b", np.nan]})
    assert rules(X, X.c.isna(), pre.OneHotEncoder()) == ["c is missing", "c is not missing"]


def test_ordinal_codes_read_as_their_categories():
    X = pd.DataFrame({"size": ["small", "medium", "large", "huge"]})
    encoder = pre.OrdinalEncoder(categories=[X["size"].tolist()])
    assert rules(X, list("aabb"), encoder) == ["size is small or medium", "size is large or huge"]


@pytest.mark.parametrize("settings", [{}, {"dtype": int}, {"drop_first": True}])
def test_dummies_read_as_their_category_and_stay_the_models_columns(settings):
    X, y = birds(0)
    on_dream, X = X.island == "Dream", pd.get_dummies(X.drop(columns="bill"), **settings)
    model = DecisionTreeClassifier(max_depth=5, random_state=0).fit(X, y)
    tree = from_sklearn(model, X=X, y=y)
    assert tree.importances == pytest.approx(model.feature_importances_)
    assert (tree.predict(X) == model.predict(X)).all()
    assert "≤ 0.5" not in tree.rules()
    assert "island_Dream ≤ 0.5" in from_sklearn(model).rules()

    stump = from_sklearn(DecisionTreeClassifier().fit(X, on_dream), X=X, y=on_dream)
    yes, no = stump.rules().splitlines()
    assert yes.startswith("if island is Dream then True")
    assert no.startswith("if island is not Dream then False")
    drawn = re.findall(r">([^<>]+)</text>", stump.to_svg())
    assert [w for w in drawn if w in ("is Dream", "True", "False")] == ["is Dream", "True", "False"]


def test_columns_of_0_and_1_that_are_no_group_keep_their_names():
    X = pd.DataFrame({"is_cat": [1, 0, 0], "is_dog": [0, 1, 0], "a_b": [1, 1, 0], "a_c": [1, 0, 1]})
    for name in X:
        model = DecisionTreeClassifier(random_state=0).fit(X, X[name])
        rules = from_sklearn(model, X=X, y=X[name]).rules()
        assert re.match(r"if (is_cat|is_dog|a_b|a_c) is 1 then", rules)


@pytest.mark.parametrize(
    ("step", "question"),
    [
        (pre.StandardScaler(), "mass 55"),
        (pre.FunctionTransformer(np.log10), "mass 31.6228"),
        (PCA(), "pca0 0"),
        (pre.PowerTransformer(), "PowerTransformer(mass) 0"),
        (pre.FunctionTransformer(lambda X: np.asarray(X) / 10), "transformed[0] 5.5"),
    ],
)
def test_a_threshold_bears_the_columns_name_only_if_it_is_in_its_unit(step, question):
    name, _, threshold = rules(pd.DataFrame({"mass": [10, 100]}), [0, 1], step)[0].split()
    assert f"{name} {float(threshold):g}" == question


def test_a_search_is_read_as_its_best_model():
    X, y = birds(0)
    pipeline = make_pipeline(
        make_column_transformer((pre.OneHotEncoder(), ["island"]), ("passthrough", ["mass"])),
        DecisionTreeClassifier(),
    )
    search = GridSearchCV(pipeline, {"decisiontreeclassifier__max_depth": [1, 3]}, cv=2).fit(X, y)
    model = read_model(search, X, y)
    assert (model.name, model.size) == ("DecisionTreeClassifier", 1)
    assert [feature.name for feature in model.rows_of(0).features] == ["mass", "island"]
    assert (model.member(0).predict(X[X.columns[::-1]]) == search.predict(X)).all()


@pytest.mark.parametrize(
    ("cells", "steps", "fill", "rule"),
    [
        ([1, 8, 9], [SimpleImputer(), pre.MinMaxScaler()], "6", "c > 3.5 or missing"),
        ([1, 8, 9], [pre.StandardScaler(), SimpleImputer()], "6", "c > 3.5 or missing"),
        (
            "abb",
            [SimpleImputer(strategy="most_frequent"), pre.OneHotEncoder()],
            "b",
            "c is b or missing",
        ),
    ],
)
def test_an_imputed_value_is_missing_and_goes_where_its_filling_does(cells, steps, fill, rule):
    X, y = pd.DataFrame({"c": [*cells, np.nan]}), [0, 1, 1, 1]
    model = make_pipeline(*steps, DecisionTreeClassifier()).fit(X, y)
    assert f"if {rule} then 1" in from_sklearn(model).rules()
    assert np.isnan(read_model(model, X, y).rows_of(0).X[:, 0]).tolist() == [0, 0, 0, 1]
    said = show(model, X, y, row=4).scene.captions[0][1]
    assert f"c is missing, and the model fills in {fill}, so no" in said


def test_a_column_whose_gaps_are_filled_row_by_row_is_called_imputed():
    X = pd.DataFrame({"c": [1, 8, 9, np.nan]})
    assert rules(X, [0, 1, 1, 1], KNNImputer()) == ["imputed c ≤ 3.5", "imputed c > 3.5"]


@pytest.mark.parametrize("unknown", [-1, 9])
def test_a_gap_that_an_ordinal_encoder_never_met_goes_where_new_categories_go(unknown):
    encoder = pre.OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=unknown)
    model = make_pipeline(encoder, DecisionTreeClassifier()).fit([["a"], ["b"]], [0, 1])
    goes_left = model.predict(np.array([[np.nan]], dtype=object))[0] == 0
    assert from_sklearn(model).split(0).missing_left == goes_left
