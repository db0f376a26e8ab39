"""The arithmetic that figures open into, against a calculator and against the rows."""

import numpy as np
import pytest

from tests.lessons.claims import about, check_working, found, impurity
from tests.scenes import build, prepare, sheet, table
from tests.sums import check_sum
from treeviz.cart import fit
from treeviz.cart.paths import rows_in
from treeviz.datasets import available
from treeviz.lessons.common.axes import chosen_features
from treeviz.lessons.common.growing import limits_for


def results(scene, id):
    lines = sheet(scene, id)[1:]
    assert all(check_sum(formula) for *_, formula in lines)
    return {head: float(formula.split(" = ")[-1]) for head, _, formula in lines}


def test_the_second_step_of_iris_is_worked_from_its_counts_to_its_weighted_gain():
    scene = build("grow")
    assert scene.working.figures[2] == {"Gain 0.390": "n2"}
    assert [(head, formula) for head, _, formula in sheet(scene, "n2")] == [
        ("Gini", "1 − Σ pₖ²"),
        ("Node", "1 − (50/100)² − (50/100)² = 0.500"),
        ("≤ 1.75", "1 − (49/54)² − (5/54)² = 0.168"),
        ("> 1.75", "1 − (1/46)² − (45/46)² = 0.043"),
        ("Weighted sum", "54/100 × 0.1680 + 46/100 × 0.0425 = 0.110"),
        ("Gain", "0.500 − 0.110 = 0.390"),
        ("Weighted gain", "100/150 × 0.390 = 0.260"),
    ]
    assert sheet(scene, "n2")[2][1] == "versicolor: 49, virginica: 5"


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("name", available())
@pytest.mark.slow
def test_every_nodes_sheet_comes_out_and_is_true_of_its_rows(name, criterion):
    asked = {"criterion": criterion, "all_features": True, "max_leaf_nodes": 40}
    scene, (_, data, settings) = build("grow", name, **asked), prepare("grow", name, **asked)
    rows = chosen_features(data, settings)
    tree = fit(rows, limits_for(rows, settings))
    mixed = [impurity(rows.y[rows_in(tree, rows, n)], tree.criterion) for n in range(len(tree))]
    for node in range(len(tree)):
        said = list(results(scene, f"n{node}").values())
        assert said[0] == about(mixed[node])
        if tree.step[node]:
            sides = tree.left[node], tree.right[node]
            after = sum(tree.rows[side] * mixed[side] for side in sides) / tree.rows[node]
            gain = max(mixed[node] - after, 0)
            assert sorted(said[1:3]) == [about(each) for each in sorted(mixed[s] for s in sides)]
            assert said[3:] == [*map(about, (after, gain, gain * tree.rows[node] / len(rows)))]
    check_working(scene)
    check_working(build("split", name, criterion=criterion, node="rn"))


@pytest.mark.parametrize("leaves", [1, 2, 5])
def test_a_queue_card_opens_even_if_growth_stops_before_its_turn(leaves):
    scene = build("grow", "penguins", all_features=True, max_leaf_nodes=leaves)
    cards = [card for card in scene.panels["queue"].notes if "id" in card]
    assert len(cards) >= leaves
    for card in cards:
        (weighted,) = found("weighted gain #", card["head"])
        assert results(scene, card["id"])["Weighted gain"] == about(weighted)


def test_a_cut_and_the_best_candidate_each_open_their_own_sheet():
    scene = build("split", "weather", all_features=True, criterion="entropy", feature="windy")
    own, best = scene.working.figures[0].values()
    assert results(scene, own)["Information gain"] == 0.048
    assert results(scene, best)["Information gain"] == 0.226
    assert "Weighted gain" not in results(scene, own)


def test_a_regression_has_a_term_for_each_of_a_few_rows_and_a_sum_for_many():
    scene = build("grow", table(x=range(8), y=[-1.5, 0.5, 2.5, 20, 21, 22, 23, 24.5]))
    _, _, yes, no, *_ = sheet(scene, "n0")
    assert yes[2] == "[(−1.5 − 0.5)² + (0.5 − 0.5)² + (2.5 − 0.5)²] ÷ 3 = 2.667"
    assert no[1:] == ("5 rows, mean 22.1", "Σ(yᵢ − mean)² ÷ 5 = 12.200/5 = 2.440")


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_many_classes_are_summed_and_need_few_forms(criterion):
    y = np.random.default_rng(0).choice([f"c{k}" for k in range(30)], 400)
    scene = build("grow", table(x=range(400), y=y), criterion=criterion)
    assert "Σ nₖ" in sheet(scene, "n0")[1][2]
    assert results(scene, "n0")["Node"] == about(impurity(y, criterion))
    assert len(scene.working.forms) < len(scene.working.lines) / 10
    check_working(scene)
