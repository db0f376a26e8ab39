"""No table makes a Scene large, and what is left out is said."""

import sys
from pathlib import Path

import numpy as np
import pytest

from tests.scenes import VIEWS, build, layer, table
from treeviz import cart

ROWS = 3000
MOST_BYTES = 5_000_000


def text(seed, categories, gaps=0.0, length=0):
    rng = np.random.default_rng(seed)
    names = np.array([f"c{k}{'x' * length}{k}" for k in range(categories)], dtype=object)
    return np.where(rng.random(ROWS) < gaps, None, rng.choice(names, ROWS))


TABLES = {
    "many categories": lambda: table(a=text(0, 1000), b=text(1, 1000), y=text(2, 2)),
    "long names, gaps and 50 classes": lambda: table(
        **{
            "a" * 3000: text(0, 200, gaps=0.1, length=1000),
            "b" * 3000: np.random.default_rng(1).normal(size=ROWS),
            "y" * 3000: text(2, 50, length=1000),
        }
    ),
    "500 columns that all tie": lambda: table(
        **{f"{'feature ' * 20}{k}": np.arange(60) % 30 for k in range(499)},
        y=["a"] * 30 + ["b"] * 30,
    ),
}


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.slow
def test_no_scene_passes_a_few_megabytes(kind):
    data, sizes = TABLES[kind](), []
    for name, settings in VIEWS:
        if kind != "many categories" or settings.get("demo") not in ("units", "extrapolation"):
            sizes.append(len(build(name, data, **settings).to_json()))
    assert max(sizes) < MOST_BYTES


def test_an_axis_has_the_commonest_categories_and_the_footnotes_say_so():
    common = [f"town {k}" for k in range(500, 530)]
    towns = common * 5 + [f"town {k}" for k in range(500)]
    scene = build("grow", table(town=towns, y=["a", "b"] * 325))
    plane = scene.panels["plane"]
    assert set(plane.layout["xaxis"]["ticktext"]) <= set(common)
    assert sum("tip" in mark for each in plane.layers for mark in each["marks"]) == 150
    assert "The axis of town has 30 of its 530 categories, the commonest." in scene.footnotes
    assert "The points are 150 of the 650 rows; the numbers use them all." in scene.footnotes


def test_a_histogram_of_many_categories_says_how_many_rows_it_holds():
    data = table(a=text(0, 1000), y=text(2, 2))
    chart = build("read", data, view="node").panels["side"]
    rows = sum(np.ptp(bar["y"]) for name in ("c00", "c11") for bar in layer(chart, name))
    assert chart.title.endswith(f"for the {rows} in the 30 commonest categories")


@pytest.mark.parametrize("demo", ["instability", "row", "xor"])
def test_the_work_after_the_trees_have_grown_can_be_stopped(demo):
    class StoppedError(Exception):
        pass

    def stop_outside_the_engine():
        if "cart" not in Path(sys._getframe(2).f_code.co_filename).parts:
            raise StoppedError

    with cart.watching(stop_outside_the_engine), pytest.raises(StoppedError):
        build("limits", demo=demo)


def test_fewer_trees_are_compared_where_each_is_slow_to_grow():
    scene = build("limits", table(a=text(0, 3), b=text(1, 3), y=text(2, 50)))
    assert scene.slider.values[-1] == "5"
    assert "there are only 5." in " ".join(scene.footnotes)
