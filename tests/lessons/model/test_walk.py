"""The slider that walks through an ensemble."""

from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier

import treeviz
from tests.scenes import caption, layer, nodes
from treeviz.lessons.model import walk

PIMA, IRIS = treeviz.load("pima"), treeviz.load("iris")
X, y, TEST = PIMA.X[:600], PIMA.y[:600], (PIMA.X[600:], PIMA.y[600:])
FOREST = RandomForestClassifier(120, random_state=0).fit(X, y)


def test_each_notch_has_one_members_top_its_score_and_its_importances():
    scene = treeviz.show(FOREST, X, y, test=TEST).scene
    for k in 0, 7, 99:
        member, cards = FOREST.estimators_[k], nodes(scene.panels["tree"], k)
        assert 7 < len(cards) <= 15
        assert cards[f"t{k}n0"]["wordings"][0][0] == X.columns[member.tree_.feature[0]]
        assert caption(scene, k).startswith(f"Tree {k}: {member.get_n_leaves()} leaves")
        right = FOREST.classes_[member.predict(TEST[0].to_numpy()).astype(int)] == TEST[1]
        assert f"({right.sum()} of 168) on the test rows" in caption(scene, k)
        longest = max(bar["x"][1] for bar in layer(scene.panels["side"], "edge", k))
        assert abs(longest - member.feature_importances_.max()) < 1e-9
    assert "one voter" in scene.guide
    assert "The slider has room for the first 100 of its 120 trees." in scene.footnotes
    assert any("its top 3 levels" in words for words in scene.footnotes)
    assert len(scene.to_json()) < 5_000_000


def test_fewer_members_are_read_where_each_is_large(monkeypatch):
    monkeypatch.setattr(walk, "MOST_NODES", 1000)
    scene = treeviz.show(FOREST).scene
    assert 2 < len(scene.captions) < 10
    assert f"room for the first {len(scene.captions)} of its 120" in scene.footnotes[0]


def test_boosting_names_each_trees_round_and_class():
    model = GradientBoostingClassifier(n_estimators=3, max_depth=2).fit(IRIS.X, IRIS.y)
    scene = treeviz.show(model, IRIS.X, IRIS.y, test=(IRIS.X, IRIS.y)).scene
    assert caption(scene, 4).startswith("Tree 4 (round 2, class versicolor)")
    assert "correction" in scene.guide
    assert "R²" not in caption(scene, 4)
