import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import treeviz
from tests.drive import ROOT
from tests.pictures import CLASSES, NAMES, SVG, awkward, bars, boxes, fitted, labels
from tests.scenes import nodes
from treeviz.figures.diagram import diagram
from treeviz.figures.growth import Growth
from treeviz.figures.theme import PALETTE, Paint


def colors(svg):
    return set(re.findall(r'"#(\w\w)(\w\w)(\w\w)"', svg))


def test_every_node_has_its_label_and_details_come_on_request():
    tree = fitted("iris", max_depth=2)
    assert labels(tree.to_svg()) == [
        "petal_length ≤ 2.45",
        "setosa 50 of 50",
        "petal_width ≤ 1.75",
        "versicolor 49 of 54",
        "virginica 45 of 46",
    ]
    assert labels(tree.to_svg(counts=True))[2:4] == [
        "petal_width ≤ 1.75 100 rows versicolor: 50 virginica: 50",
        "versicolor 49 of 54 versicolor: 49 virginica: 5",
    ]
    assert labels(tree.to_svg(impurity=True))[0] == "petal_length ≤ 2.45 Gini 0.667"


def test_a_regression_tree_gives_means():
    tree = treeviz.fit({"x": [1, 2, 3, 4]}, [1.5, 2.5, 10.5, 11.5], max_depth=1)
    assert labels(tree.to_svg(counts=True, impurity=True)) == [
        "x ≤ 2.5 4 rows mean 6.5 squared error 20.500",
        "2 2 rows squared error 0.250",
        "11 2 rows squared error 0.250",
    ]


def test_a_tree_of_one_leaf_is_a_picture_too():
    assert labels(treeviz.fit({"x": [1, 2]}, ["a", "a"]).to_svg()) == ["a 2 of 2"]


@pytest.mark.parametrize("name", ["penguins", "weather", "cars"])
def test_the_words_and_their_order_are_the_diagrams(name):
    tree = fitted(name, max_depth=4)
    cards = nodes(diagram("", Growth.still(tree, Paint.of(treeviz.load(name).table))), 0).values()
    in_order = sorted(cards, key=lambda card: (-card["y"], card["x"]))
    assert labels(tree.to_svg()) == [" ".join(card["wordings"][0]) for card in in_order]


def test_a_cut_says_where_it_is_and_what_each_branch_hides():
    tree = fitted("iris")
    svg = tree.to_svg(max_depth=2)
    assert labels(svg)[3:] == ["… 5 leaves 54 rows", "… 3 leaves 46 rows"]
    assert ["stroke-dasharray" in rect for rect, _ in boxes(svg)] == [False] * 3 + [True] * 2
    assert "Cut at depth 2 of 5. The whole tree has 9 leaves." in svg
    assert labels(tree.to_svg(max_depth=0)) == ["… 9 leaves 150 rows"]
    assert "Cut" not in tree.to_svg(max_depth=99)


def test_only_a_very_large_tree_is_cut_unasked_and_a_notebook_gets_what_it_can_show():
    pima = fitted("pima")
    assert len(boxes(pima.to_svg())) == len(pima)
    assert f"Cut at depth 3 of {pima.depth}" in pima._repr_svg_()
    rng = np.random.default_rng(0)
    large = treeviz.fit(rng.normal(size=(3000, 3)), rng.normal(size=3000))
    assert 256 < len(boxes(large.to_svg())) <= 511
    assert f"of {large.depth}. " in large.to_svg()
    assert len(boxes(large.to_svg(max_depth=large.depth))) == len(large)


@pytest.mark.parametrize("letters", [1, 12, 25, 40])
def test_a_notebooks_picture_fits_its_cell_and_is_barely_shrunk(letters):
    pima = treeviz.load("pima")
    tree = treeviz.fit(pima.X.add_prefix("m" * letters), pima.y)
    root = ElementTree.fromstring(tree._repr_svg_())
    assert 0.84 * int(root.get("viewBox").split()[2]) <= int(root.get("width")) <= 880


def test_a_target_with_no_name_gets_no_note():
    assert "Each leaf" not in treeviz.fit([[1], [2]], [0.5, 1.7]).to_svg()


def test_names_stay_whole_and_stay_text():
    svg = treeviz.fit(*awkward()).to_svg(counts=True, title='"<&>"\x00')
    written = "".join("".join(labels(svg)).split())
    for name in *NAMES, *CLASSES:
        assert "".join(name.replace("\x01", "\ufffd").split()) in written
    root = ElementTree.fromstring(svg.encode())
    assert root.find(f"{SVG}title").text.startswith('"<&>"\ufffd. A decision tree that predicts')
    assert root.get("role") == "img"


def test_it_brings_its_own_paper_and_has_nothing_that_a_sanitiser_strips():
    root = ElementTree.fromstring(fitted("iris").to_svg(counts=True))
    assert {each.tag.removeprefix(SVG) for each in root.iter()} == {
        *("svg", "title", "rect", "g", "path", "text")
    }
    assert not any({"style", "class"} & set(each.attrib) for each in root.iter())
    paper = root.find(f"{SVG}rect").attrib
    assert (paper["width"], paper["height"]) == (root.get("width"), root.get("height"))
    assert paper["fill"] == "#ffffff"


def test_in_black_and_white_each_class_has_a_hatching_of_its_own():
    svg = fitted("iris").to_svg(color=False)
    assert all(red == green == blue for red, green, blue in colors(svg))
    root = ElementTree.fromstring(svg)
    tiles = {f"url(#{tile.get('id')})": tile[0].get("d") for tile in root.iter(f"{SVG}pattern")}
    ((first, _), (second, _), (third, _)), *_ = bars(svg)
    assert len({tiles[fill] for fill in (first, second, third)}) == 3
    assert bars(svg)[1] == [(first, 1)]


def test_every_node_has_a_bar_of_its_classes_but_in_an_exam_or_a_regression():
    tree = fitted("iris", max_depth=2)
    blue, pink, green = (PALETTE[f"class{k}"].light for k in range(3))
    assert bars(tree.to_svg()) == [
        [(blue, 0.33), (pink, 0.33), (green, 0.33)],
        [(blue, 1)],
        [(pink, 0.5), (green, 0.5)],
        [(pink, 0.91), (green, 0.09)],
        [(pink, 0.02), (green, 0.98)],
    ]
    assert not any(bars(tree.to_svg(blank="leaves")) + bars(fitted("cars", max_depth=2).to_svg()))


@pytest.mark.parametrize("color", [True, False])
@pytest.mark.parametrize(
    ("blank", "one", "other"),
    [
        ("leaves", ([1, 2, 3, 4], ["a", "b", "b", "b"]), ([1, 2, 3], ["a long name", "a", "a"])),
        ("leaves", ([1, 2, 3], [0.5, 7.5, 7.5]), ([1, 2, 3, 4], [12345.5, 1.5, 1.5, 1.5])),
        ("numbers", ([1, 2, 3], ["a", "b", "b"]), ([*range(900, 2900)], ["a"] * 1999 + ["b"])),
        ("numbers", ([1, 2, 3], [0.5, 7.5, 7.5]), ([0.001, 0.002, 0.003], [12345.5, 12345.5, 1.5])),
    ],
)
def test_trees_that_differ_only_in_the_answers_give_the_same_exam(blank, one, other, color):
    details = {"counts": blank == "numbers", "impurity": blank == "numbers"}
    trees = [treeviz.fit({"x": x}, y) for x, y in (one, other)]
    assert trees[0].to_svg(**details) != trees[1].to_svg(**details)
    first, second = (tree.to_svg(blank=blank, color=color, **details) for tree in trees)
    assert first == second


def test_one_kind_of_number_can_be_left_blank():
    tree = fitted("iris", max_depth=1)

    def exam(blank):
        return [re.sub("_{6,}", "?", label) for label in labels(tree.to_svg(blank=blank))][:2]

    assert exam("impurity") == ["petal_length ≤ 2.45 Gini ?", "setosa 50 of 50 Gini ?"]
    assert exam(["thresholds", "leaves"]) == ["petal_length ≤ ?", "?"]
    assert exam("counts")[1] == "setosa ? of ? setosa: ? versicolor: ? virginica: ?"


@pytest.mark.parametrize(
    "bad", [{"max_depth": -1}, {"max_depth": 2.5}, {"blank": "leafs"}, {"blank": True}]
)
def test_a_bad_setting_is_named(bad):
    with pytest.raises(ValueError, match=f"^{next(iter(bad))} must be"):
        fitted("iris").to_svg(**bad)


def test_a_picture_saves_as_an_svg_and_over_nothing_else(tmp_path):
    svg = fitted("iris").to_svg()
    svg.save(tmp_path / "tree.svg")
    assert (tmp_path / "tree.svg").read_text("utf-8") == svg
    with pytest.raises(ValueError, match=r"must end in \.svg"):
        svg.save(tmp_path / "table.csv")
    with pytest.raises(OSError, match=r"^Cannot write"):
        svg.save(tmp_path / "nowhere/tree.svg")


def test_weights_stand_beside_whole_counts_or_alone_where_counts_are_unknown():
    X, y = np.array([[1], [1], [1], [2]]), ["a", "a", "b", "a"]
    model = DecisionTreeClassifier(class_weight={"a": 1, "b": 4.5}).fit(X, y)
    known, unknown = treeviz.from_sklearn(model, X=X, y=y), treeviz.from_sklearn(model)
    assert boxes(known.to_svg(counts=True))[1][1] == [
        *("b", "1 of 3", "weight 4.5 of 6.5", "a: 2 (weight 2)", "b: 1 (weight 4.5)")
    ]
    assert boxes(unknown.to_svg(counts=True))[1][1] == [
        *("b", "3 rows", "weight 4.5 of 6.5", "a: weight 2", "b: weight 4.5")
    ]
    leaf = nodes(diagram("", Growth.still(known, Paint.of_classes("ab"))), 0)["n1"]
    assert leaf["wordings"][:2] == [("b", "1 of 3\nweight 4.5 of 6.5"), ("b", "weight 4.5 of 6.5")]
    assert not any(words for _, words in leaf["wordings"][2:])  # "1 of 3" alone would belie it


def test_a_model_s_averages_have_their_own_names():
    X, y = [[1], [2], [3], [4]], [1.0, 2.0, 9.0, 30.0]
    for model, said in [
        (DecisionTreeRegressor(criterion="absolute_error").fit(X, y), "median 5.5 absolute error"),
        (DecisionTreeRegressor().fit(X, y, [3, 1, 1, 0.5]), "4 rows weight 5.5 weighted mean 5.27"),
    ]:
        assert said in labels(treeviz.from_sklearn(model).to_svg(counts=True, impurity=True))[0]


def test_no_number_of_a_model_is_left_in_an_exam():
    data = treeviz.load("iris")
    tree = treeviz.from_sklearn(DecisionTreeClassifier(random_state=0).fit(data.X, data.y))
    tree = replace(tree, strict=np.arange(len(tree)) % 2 == 0)
    exam = " ".join(labels(tree.to_svg(blank="numbers", counts=True, impurity=True)))
    assert "< _" in exam
    assert "≤ _" in exam
    assert not re.search(r"\d", exam)


def test_the_manual_s_example_makes_the_manual_s_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/figures.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert (tmp_path / "tree.svg").read_bytes() == (ROOT / "docs/tree.svg").read_bytes()
