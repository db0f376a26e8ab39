import json
from itertools import count

import numpy as np
import pytest

import treeviz
from tests.lessons.test_walk import check
from tests.scenes import VIEWS, caption, layer, lines, scene_of, table, visiting
from treeviz.datasets import available
from treeviz.datasets.drawing import BLANK, BLANK_CURVE, MOST_POINTS, STARTER
from treeviz.export import Standalone
from treeviz.lessons.common.data import DATA, DRAWING
from treeviz.lessons.common.settings import LessonError

NUMBERS = count()
SHEET = "x~0~100~y~0~100~class~A~B~C~D~"


def stroke(visit, tool, *places, number=None):
    words = " ".join(map(str, [tool, *np.ravel(places)]))
    visit.hear({"stroke": words, "began": next(NUMBERS) if number is None else number})


def blank(link="/draw"):
    visit = visiting(link)
    visit.pick("blank", 0)
    return visit


def points(visit):
    return list(map(tuple, visit.settings[DRAWING].points))


def linked(drawing, page="draw"):
    return visiting(f"/{page}?data=drawing&drawing={DRAWING.spell(drawing)}")


def verdict(visit):
    return lines(scene_of(visit).panels["challenge"])[1]


def refusal(visit):
    assert not visit.view().series
    return json.loads(visit.view().scene)["panels"]["why"]["notes"][0]["text"]


def test_points_are_added_moved_and_erased_on_round_places_within_the_sheet():
    visit = blank()
    assert caption(scene_of(visit)).startswith("No points yet.")
    stroke(visit, 0, (10.2, 19.7), (10.4, 20.1), (-3, 140))
    stroke(visit, 3, (60, 20))
    assert points(visit) == [(10, 20, 0), (0, 100, 0), (60, 20, 3)]
    assert caption(scene_of(visit)).endswith("3 of 3 points right. The root asks x ≤ 35.")
    stroke(visit, "move", (60, 20), (80.4, 30))
    stroke(visit, "erase", (0, 100), (1, 1))
    assert points(visit) == [(10, 20, 0), (80, 30, 3)]
    assert caption(scene_of(visit)).endswith("The root asks y ≤ 25.")


def test_a_growing_stroke_is_one_change_and_picks_up_no_point_that_it_passes():
    visit = blank()
    stroke(visit, 0, (10, 10), (20, 20))
    for end in (10, 10), (15, 15), (20, 20), (30, 30):
        stroke(visit, "move", (10, 10), end, number=-1)
        assert points(visit) == [(*end, 0), (20, 20, 0)]
    visit.undo()
    assert points(visit) == [(10, 10, 0), (20, 20, 0)]
    visit.undo()
    assert points(visit) == []


def test_a_class_keeps_its_colour_in_other_lessons_when_an_earlier_one_has_no_points():
    drawing = BLANK.added([(10, 10)], 0).added([(90, 90)], 2)
    for page in "draw", "grow":
        plane = scene_of(linked(drawing, page)).panels["plane"]
        assert layer(plane, "class2-tint", 1)
        assert not layer(plane, "class1-tint", 1)


def test_a_curve_is_a_step_function_of_means():
    visit = visiting("/draw")
    visit.pick("curve", 0)
    stroke(visit, 0, (10, 10), (20, 20), (70, 80), (90, 90))
    steps = layer(scene_of(visit).panels["plane"], "prediction", 1)
    assert [step["y"][0] for step in steps] == [15, 85]
    assert steps[0]["x"][1] == steps[1]["x"][0] == 45


def test_a_copy_of_iris_has_its_exact_rows_and_the_textbooks_tree():
    visit = visiting("/draw?data=iris")
    assert "149 of 150 points right" in caption(scene_of(visit))
    stroke(visit, 3, (1.004, 2.496))
    iris, drawing = treeviz.load("iris").X, visit.settings[DRAWING]
    assert [p[:2] for p in drawing.points] == [
        *zip(iris.petal_length, iris.petal_width, strict=True),
        (1, 2.5),
    ]
    assert drawing.classes == ("setosa", "versicolor", "virginica", "D")
    visit.undo()
    assert visit.link == "data=iris"


@pytest.mark.parametrize("name", [name for name in available() if name != "weather"])
def test_the_link_holds_any_copied_plane_filled_to_the_limit_in_8000_characters(name):
    visit = visiting(f"/draw?data={name}")
    check(scene_of(visit))
    axes = scene_of(visit).panels["plane"].layout
    low, high = np.transpose([axes[axis]["range"] for axis in ("xaxis", "yaxis")])
    stroke(visit, 0, np.random.default_rng(0).uniform(low, high, (600, 2)))
    assert len(points(visit)) == MOST_POINTS
    assert "The sheet is full" in scene_of(visit).footnotes[0]
    assert len(visit.link) < 7900
    opened = visiting(f"/draw?{visit.link}")
    assert (opened.notices, opened.settings) == ([], visit.settings)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (f"{SHEET}20_35a60_7", "cut short"),
        (f"{SHEET}20_35a60_70b", "cut short"),
        (f"{SHEET}20_35a60-70b~end", "written like"),
        (f"{SHEET}{'1_1a' * (MOST_POINTS + 1)}~end", "up to 500"),
        (f"{SHEET}20_350a~end", "within its axes"),
        ("x~5~5~y~0~1~~end", "lower number"),
        ("x~0~1e999~y~0~1~~end", "lower number"),
        ("x~0~1~x~0~1~~end", "twice"),
    ],
)
def test_a_broken_link_says_why(text, why):
    (notice,) = visiting(f"/draw?drawing={text}").notices
    assert why in notice


@pytest.mark.parametrize(
    "drawing",
    [
        STARTER,
        BLANK.added([(5, 5)], 3),
        BLANK.added([(5, 5), (9, 20)], 1).added([(50, 5), (90, 20)], 3),
        BLANK_CURVE.added([(k * 9, k * k) for k in range(10)], 0),
    ],
)
def test_a_drawing_is_the_data_of_every_other_lesson(drawing):
    for page, values in VIEWS:
        visit = linked(drawing, page)
        for name, value in values.items():
            visit.change(name, value)
        assert len(visit.data.table) == len(drawing.points)
        if len(drawing.points) > 4 or visit.view().series:
            check(scene_of(visit))
        else:
            assert "needs" in refusal(visit)


def test_other_lessons_refuse_a_blank_sheet_and_offer_other_data():
    for page, values in VIEWS:
        visit = linked(BLANK, page)
        for name, value in values.items():
            visit.change(name, value)
        assert "no points" in refusal(visit)
        assert DATA.name in [control.name for control in visit.controls()]


def test_other_data_and_the_defaults_leave_the_drawing_as_it_is():
    visit = blank()
    stroke(visit, 1, (5, 5))
    visit.change("data", "moons")
    visit.change("defaults")
    visit.change("data", "drawing")
    assert points(visit) == [(5, 5, 1)]


def test_a_users_table_never_becomes_a_drawing_since_links_hold_those():
    visit = visiting("/draw")
    visit.bring(table(secret=[1.5, 2.5], other=[3, 4], y=["a", "b"]))
    assert "private" in refusal(visit)
    stroke(visit, 0, (2, 3))
    assert visit.link == "data=upload"


def test_a_table_of_text_is_no_sheet():
    assert "two columns of numbers" in refusal(visiting("/draw?data=weather"))


def test_export_takes_a_drawing_as_a_link_spells_it():
    shown = Standalone.of("grow", None, None, {"drawing": f"{SHEET}20_35a60_35b~end"})
    assert shown.scene.captions[1][0] == "Step 1: x ≤ 40."
    with pytest.raises(LessonError, match="no points"):
        Standalone.of("grow", None, None, {"drawing": f"{SHEET}~end"})


def test_the_root_can_be_changed_by_some_points_but_only_by_one_at_a_time():
    visit, solved = visiting("/draw?data=moons"), []
    visit.change("challenge", "root")
    for point in STARTER.points:
        stroke(visit, "move", point[:2], (90, 90))
        solved.append(verdict(visit).startswith("Solved!"))
        assert solved[-1] == ("The root asks y" in caption(scene_of(visit)))
        visit.undo()
    assert 0 < sum(solved) < len(solved) / 2
    stroke(visit, "move", STARTER.points[solved.index(True)][:2], (90, 90))
    stroke(visit, "move", STARTER.points[solved.index(False)][:2], (10, 90))
    assert verdict(visit).startswith("Not yet. You have moved 2 points.")
    stroke(visit, 0, (1, 1))
    assert "added or erased" in verdict(visit)


def test_depth_two_is_beaten_only_where_other_cuts_get_every_point_right():
    visit = visiting("/draw")
    visit.change("challenge", "greed")
    stroke(visit, 0, (20, 20), (80, 80))
    stroke(visit, 1, (20, 80), (80, 20))
    assert verdict(visit) == "Not yet. At depth 2 the tree gets every point right."
    stroke(visit, 1, (5, 90))
    assert verdict(visit).startswith("Solved! At depth 2 the tree gets")
    assert caption(scene_of(visit)).startswith("Solved! Depth 2 of ")
    stroke(visit, 1, (20, 20))
    assert "no cuts of depth 2 could" in verdict(visit)


def test_a_limit_on_the_tree_wins_no_challenge():
    visit = visiting("/draw?challenge=greed&minleaf=3")
    stroke(visit, 0, (20, 20))
    stroke(visit, 1, (80, 80))
    assert verdict(visit) == "Not yet. At depth 2 the tree gets every point right."


def test_a_challenge_takes_no_criterion_and_ends_with_other_data():
    visit = visiting("/draw?challenge=root&crit=entropy")
    stroke(visit, "move", (27, 63), (90, 90))
    assert points(visit) != list(STARTER.points)
    assert verdict(visit).startswith("Not yet. The root asks x")
    visit.change("data", "penguins")
    assert "challenge" not in scene_of(visit).panels


@pytest.mark.parametrize(("challenge", "count"), [("root", 24), ("deep", 0)])
def test_a_challenge_starts_and_starts_again_on_its_own_sheet_with_a_short_link(challenge, count):
    visit = blank()
    visit.change("challenge", challenge)
    link, fresh = visit.link, visit.view().scene
    stroke(visit, 0, (1, 1))
    assert len(points(visit)) == count + 1
    visit.pick(scene_of(visit).actions[0].id, 0)
    assert (visit.link, visit.view().scene) == (link, fresh)
    assert link == f"data=drawing&challenge={challenge}"


def test_six_points_in_turn_make_depth_five_and_seven_are_too_many():
    visit = visiting("/draw?challenge=deep")
    for k in range(7):
        stroke(visit, k % 2, (10 * k, 50))
        assert verdict(visit).startswith("Solved!") == (k == 5)


def test_a_staircase_needs_both_the_line_and_the_leaves():
    visit = visiting("/draw?challenge=stairs")
    for k in range(10, 100, 10):
        stroke(visit, 0, (k, k + 4))
        stroke(visit, 1, (k + 4, k))
        assert k > 20 or verdict(visit).startswith("Not yet. One line parts them")
    assert verdict(visit).startswith("Solved!")
    stroke(visit, 0, (90, 10))
    assert "No straight line" in verdict(visit)
