"""Dates and ordered categories are shown as such, never as the numbers that hold them."""

import re

import numpy as np
import pandas as pd
import pytest

from tests.scenes import VIEWS, build, caption, layer, table, words
from treeviz.player import Blocks, Chart

RNG = np.random.default_rng(0)
DAYS, SIZES = RNG.integers(700, size=120), RNG.integers(3, size=120)
ORDERS = table(
    size=pd.Categorical.from_codes(SIZES, ["small", "medium", "large"], ordered=True),
    day=pd.Timestamp("2023-01-01") + pd.to_timedelta(DAYS, "D"),
    price=RNG.integers(10, size=120),
    late=np.where(DAYS + 200 * SIZES + RNG.normal(0, 60, 120) > 550, "late", "on time"),
)


def words_of(scene):
    yield from (*scene.slider.values, *scene.footnotes, *scene.tips.values())
    yield from map(" ".join, scene.captions)
    for panel in scene.panels.values():
        if isinstance(panel, Chart):
            yield from panel.layout["xaxis"]["ticktext"] + panel.layout["yaxis"]["ticktext"]
            yield from (" ".join(words) for card in panel.cards for words in card["wordings"])
            marks = [mark for each in panel.layers for mark in each["marks"]]
        elif isinstance(panel, Blocks):
            marks = [{"text": words(block["html"])} for block in panel.blocks]
        else:
            marks = panel.notes
        yield from (mark.get(part, "") for mark in marks for part in ("head", "text", "tip"))


@pytest.mark.parametrize(("name", "settings"), VIEWS)
def test_no_lesson_shows_a_day_number_or_a_code(name, settings):
    said = "\n".join(words_of(build(name, ORDERS, **settings)))
    assert re.search(r"202[34]-\d\d", said) or "small" in said
    assert not re.search(r"(?<![\d.])(19|20)\d{3}\b|size:? ([≤>] |near |is )?\d\b(?!\.)", said)


def test_a_cut_between_ordered_categories_lies_between_their_points():
    scene = build("split", ORDERS, feature="size")
    assert scene.slider.values == ["≤ small", "≤ medium"]
    plane = scene.panels["plane"]
    assert plane.layout["yaxis"]["ticktext"] == ["small", "medium", "large"]
    assert [layer(plane, "newest", notch)[0]["y"][0] for notch in (0, 1)] == [0.5, 1.5]


def test_extrapolation_runs_along_dates_and_along_ordered_categories():
    dated = build("limits", ORDERS, demo="extrapolation", horizontal="day")
    assert all(re.fullmatch(r"202\d-\d\d-\d\d", end) for end in dated.slider.values)
    assert f"day ≤ {dated.slider.values[dated.slider.start]}." in caption(dated)
    sized = build("limits", ORDERS, demo="extrapolation", horizontal="size")
    assert sized.slider.values == ["small", "medium"]


def test_a_typed_day_that_no_calendar_has_is_left_out():
    assert (
        build("read", ORDERS, typed="1_1e300").captions[:-1] == build("read", ORDERS).captions[:-1]
    )
