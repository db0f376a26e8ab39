import numpy as np

from treeviz.figures.curves import Curves
from treeviz.figures.metric import Metric


def test_flags_on_one_score_stand_apart_above_every_curve_and_inside_the_picture():
    scores = np.array([0.6, 1.0, 0.8])
    curves = Curves("", "", {}, Metric(regression=False), [scores])
    for symbol in "star", "hexagon":
        curves.flag(symbol, 1, scores[1], symbol)
    low, high = curves.chart.layout["yaxis"]["range"]
    flags = [layer["marks"][0]["y"] for layer in curves.chart.layers if layer["trace"]["name"]]
    assert len(flags) == 2
    assert np.diff([scores.max(), *flags]).min() > 0.08 * (high - low)
    assert max(flags) < high
