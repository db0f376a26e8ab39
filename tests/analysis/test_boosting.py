from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.metrics import log_loss, root_mean_squared_error

from tests.scenes import table
from treeviz.analysis.boosting import Trial, boost, exp
from treeviz.cart import Limits

ROUNDS = 15
SETTINGS = [(0.1, 1), (0.1, 3), (0.5, 2), (1.0, 2)]  # rate, depth


def rows(classes, seed=3):
    """Training and test rows, with a seed for which no two splits tie.

    Values are whole, so that scikit-learn's float32 moves no threshold.
    """
    rng = np.random.default_rng(seed)
    a, b, c = (rng.permutation(900).astype(float) for _ in range(3))
    y = np.sin(a / 150) + b * c / 400_000 + rng.normal(0, 0.4, 900)
    if classes:
        cuts = np.quantile(y, [0.3, 0.55, 0.85][: classes - 1])
        y = [f"c{k}" for k in np.searchsorted(cuts, y)]
    whole = table(a=a, b=b, c=c, y=y).table
    return whole.take(range(700)), whole.take(range(700, 900))


def both(kind, train, rate, depth):
    """Small leaves would tie: many a question sets the same two rows apart."""
    limits = {"max_depth": depth, "min_samples_leaf": 10}
    theirs = kind(n_estimators=ROUNDS, learning_rate=rate, random_state=0, **limits)
    return boost(train, Limits(**limits), rate, ROUNDS), theirs.fit(train.X, train.y)


@pytest.mark.parametrize(("rate", "depth"), SETTINGS)
def test_numbers_are_predicted_as_by_scikit_learn_at_every_stage(rate, depth):
    train, test = rows(0)
    ours, theirs = both(GradientBoostingRegressor, train, rate, depth)
    for part in train, test:
        expected = [np.full(len(part), train.y.mean()), *theirs.staged_predict(part.X)]
        assert np.array(list(ours.staged(part.X)))[:, :, 0] == pytest.approx(np.array(expected))
        errors = [root_mean_squared_error(part.y, each) for each in expected]
        assert ours.losses(part) == pytest.approx(errors)


@pytest.mark.parametrize("classes", [2, 3, 4])
@pytest.mark.parametrize(("rate", "depth"), SETTINGS)
def test_probabilities_are_scikit_learns_at_every_stage(classes, rate, depth):
    train, test = rows(classes)
    ours, theirs = both(GradientBoostingClassifier, train, rate, depth)
    assert len(ours.rounds[0]) == theirs.n_trees_per_iteration_
    for part in train, test:
        expected = [theirs.init_.predict_proba(part.X), *theirs.staged_predict_proba(part.X)]
        np.testing.assert_allclose(list(ours.staged(part.X)), expected, atol=1e-10)
        assert ours.losses(part) == pytest.approx([log_loss(part.y, each) for each in expected])


def test_exp_is_right_to_about_the_last_bit():
    x = -np.append(np.random.default_rng(0).exponential(5, 5000), [0, 1e-20, 599])
    np.testing.assert_allclose(exp(x), np.exp(x), rtol=1e-13)
    assert exp(np.array([0.0])) == 1


def test_the_trees_owe_nothing_to_a_machines_own_exp_or_log(monkeypatch):
    train, test = rows(3)
    usual = boost(train, Limits(max_depth=2), 0.5, 5).after([5], test.X)
    for name, own in ("exp", np.exp), ("log", np.log):
        monkeypatch.setattr(np, name, lambda x, own=own: np.nextafter(own(x), 9))
    assert np.array_equal(boost(train, Limits(max_depth=2), 0.5, 5).after([5], test.X), usual)


def test_rows_that_are_soon_certain_keep_a_finite_loss():
    train = table(x=range(12), y=list("aaaabbbbcccc")).table
    model = boost(train, Limits(max_depth=2), 1.0, 100)
    assert model.losses(train)[-1] == 0
    assert model.losses(replace(train, y=train.y[::-1]))[-1] == pytest.approx(36.04 * 2 / 3, 1e-3)


def test_a_class_that_no_training_row_has_keeps_no_probability():
    whole = table(x=range(9), y=list("aaaabbbbc")).table
    (said,) = boost(whole.take(range(8)), Limits(max_depth=1), 0.5, 10).after([10], whole.X)
    assert not said[:, 2].any()
    assert said.sum(axis=1) == pytest.approx(1)


def test_overfitting_is_a_clear_rise_after_the_best_round_while_training_improves():
    seen, unseen = [1, 0.6, 0.5, 0.4, 0.3, 0.7], [1, 0.7, 0.6, 0.61, 0.7, 0.9]
    trial = Trial(None, None, None, np.array(seen), np.array(unseen))
    assert trial.best == 2
    assert [n for n in range(6) if trial.overfits(n)] == [4]
    assert [n for n in range(6) if trial.overshoots(n)] == [5]
