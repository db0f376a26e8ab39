"""Every lesson on every kind of data, and a seeded walk through extreme settings."""

import json
import os
import random
import re

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from tests.lessons.claims import check_claims
from tests.scenes import VIEWS, build, prepare, scene_of, showing, table
from treeviz.datasets import available
from treeviz.lessons.common.axes import labels
from treeviz.lessons.common.settings import LessonError
from treeviz.player import Chart
from treeviz.visit import Visit

STEPS = int(os.environ.get("WALK_STEPS", "120"))
NAN = np.nan
AWKWARD = {
    "one row": table(x=[1], y=["a"]),
    "three rows": table(x=[1, 2, 3], z=[3, 1, 2], y=[0.5, 1.5, 0.25]),
    "one class": table(x=range(8), y=["a"] * 8),
    "constant": table(x=[4] * 8, z=["k"] * 8, y=["a", "b"] * 4),
    "constant target": table(x=range(8), y=[0.5] * 8),
    "all missing": table(x=[NAN] * 8, z=range(8), y=["a", "b"] * 4),
    "only missing": table(x=[NAN] * 8, y=["a", "b"] * 4),
    "is missing": table(x=[3, 3, 3, NAN, NAN] * 2, y=["a", "a", "a", "b", "b"] * 2),
    "text": table(x=["p", "q", None, "r"] * 3, y=[0.5, 1, 2, 7] * 3),
    "rare class": table(x=range(9), y=["a"] * 4 + ["b"] * 4 + ["c"]),
    "many classes": table(
        x=range(100), z=[f"t{k % 30}" for k in range(100)], y=[f"c{k // 2}" for k in range(100)]
    ),
    "huge": table(
        x=[-1.7e308, 1e308, 1.7e308, 0] * 2, z=[1e-300, 2e-300] * 4, y=["a", "b", "a", "b"] * 2
    ),
    "close": table(
        x=[1700000001 + k for k in range(8)],
        z=[0.3, 0.1 + 0.2] * 4,
        y=[1e9 + k / 8 for k in range(8)],
    ),
    "large targets": table(x=range(12), y=[1e7 * (k * k % 11) + 0.5 for k in range(12)]),
    "dates": table(
        day=pd.to_datetime(["2024-02-28", "2024-02-29", None, "2024-03-01"] * 3),
        time=pd.date_range("1969-12-31 23:59:58", periods=12, freq="700ms", tz="UTC"),
        y=list("aabbabbaabab"),
    ),
    "ordered": table(
        size=pd.Categorical(["low", "high", "mid", None] * 4, ["low", "mid", "high"], ordered=True),
        rank=pd.Categorical([f"r{k}" for k in range(16)], [f"r{k}" for k in range(99)], True),
        y=[0.5 * (k % 5) for k in range(16)],
    ),
    "many categories": table(
        x=[f"p{k % 70}" if k % 9 else None for k in range(140)],
        z=[f"t{k % 45}" for k in range(140)],
        y=[f"c{k * k % 7}" for k in range(140)],
    ),
    "deep": table(x=range(130), y=["a", "b"] * 65),
}
EXTREMES = {
    "criterion": ["entropy"],
    "max_depth": [0, 1, 64],
    "max_features": [1, 2, 1_000_000],
    "max_leaf_nodes": [1, 2, 1_000_000],
    "min_samples_split": [3, 1_000_000],
    "min_samples_leaf": [2, 5, 1_000_000],
    "learning_rate": [0.01, 1.0],
    "shown_class": ["c", "no such class"],
    "test_share": [0.05, 0.9],
    "size": [10, 11],
    "noise": [0.0, 0.5],
    "seed": [1, 999_999],
    "node": ["ry", "rnnnnnn"],
    "picked": ["rn", "ryyyyyy"],
    "row": [2, 200_000],
    "typed": ["0_", "0_1e300~1_-3", "99_1"],
    "cuts": ["r_0_2", "r_0_c0~rn_1_0.5", "r_0_inf"],
    "categories": ["0", "0.1.2.3.999"],
    "finish": [True],
    "guess": [True],
    "slider": ["max_leaf_nodes", "min_samples_split", "min_samples_leaf"],
    "plane": [True],
    "details": [True],
}
REFUSALS = "needs|no face-off|too large"


def check(scene):
    text = scene.to_json()
    assert len(json.loads(text)["captions"]) == len(scene.slider.values) > scene.slider.start >= 0
    words = " ".join(" ".join(pair) for pair in scene.captions)
    assert not re.search(r"\b(nan|inf|None)\b", words), words
    behind = scene.working.grid if scene.working and scene.aside else ""
    assert set(scene.panels) <= set(re.findall(r"\w+", f"{scene.grid} {behind}"))
    for panel in scene.panels.values():
        if isinstance(panel, Chart):
            assert all(np.ptp(panel.layout[axis]["range"]) > 0 for axis in ("xaxis", "yaxis"))
            marks = [*panel.cards, *(m for each in panel.layers for m in each["marks"])]
            for notch in {0, len(scene.captions) - 1}:
                assert showing(marks, notch), f"{panel.title} is blank"


def check_or_refused(name, data, **settings):
    try:
        scene = build(name, data, **settings)
    except LessonError as error:
        refusal = str(error)
    else:
        check(scene)
        return check_claims(scene, *prepare(name, data, **settings)[1:])
    assert re.search(REFUSALS, refusal)
    return refusal


@pytest.mark.parametrize("data", ["penguins", "cars", "sine"])
def test_every_lesson_takes_text_missing_values_and_regression(data):
    for name, settings in VIEWS:
        assert not check_or_refused(name, data, **settings)


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.slow
def test_an_awkward_table_gets_a_picture_or_a_reason(kind):
    refused = [
        name for name, settings in VIEWS if check_or_refused(name, AWKWARD[kind], **settings)
    ]
    assert not {"grow", "split"} & set(refused)


@pytest.mark.slow
def test_a_walk_through_extreme_settings_and_clicks_says_only_what_is_so():
    rng = random.Random(0)
    for _ in range(STEPS):
        name, settings = rng.choice(VIEWS)
        source = rng.choice([*available(), *AWKWARD.values()])
        settings = settings | {
            key: rng.choice(EXTREMES[key]) for key in rng.sample(list(EXTREMES), 5)
        }
        features = labels(prepare(name, source, **settings)[1].table)
        settings |= {
            key: rng.choice(["", *features]) for key in ("horizontal", "vertical", "feature")
        }
        if not check_or_refused(name, source, **settings) and name == "split":
            _, data, state = prepare(name, source, **settings)
            visit = Visit(name, state, upload=data)
            for click in rng.choices(
                ["cut", "cut", "undo", "finish", "next", "n1", "n2", "f0", "f1"], k=6
            ):
                visit.undo() if click == "undo" else visit.pick(click, rng.randrange(5))
                check(scene := scene_of(visit))
                check_claims(scene, data, visit.settings)


def test_every_trace_and_layout_is_valid_plotly_in_the_palettes_colours():
    def coloured(value, palette, key=""):
        if isinstance(value, dict):
            return {k: coloured(v, palette, k) for k, v in value.items()}
        if isinstance(value, list):
            return [coloured(item, palette) for item in value]
        return palette[value][0] if key.endswith("color") else value

    for name, settings in VIEWS:
        scene = build(name, **settings)
        for chart in (panel for panel in scene.panels.values() if isinstance(panel, Chart)):
            traces = [go.Scatter(coloured(each["trace"], scene.palette)) for each in chart.layers]
            assert go.Figure(traces, coloured(chart.layout, scene.palette)).layout.xaxis.range
            assert {card[part] for card in chart.cards for part in ("fill", "line")} <= set(
                scene.palette
            )
