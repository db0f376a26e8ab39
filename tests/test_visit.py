import gc
import json
import subprocess
import sys
import weakref
from dataclasses import replace

import pytest

from tests.scenes import ON_DATA, VIEWS, caption, lines, scene_of, table, visiting
from treeviz import lessons
from treeviz.lessons.common import lesson as lesson_module
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.options import Number
from treeviz.player import Scene, Slider
from treeviz.visit import Visit

THREE_CUTS = "/split?data=xor&cuts=r_0_0~ry_1_0~rn_1_0"


def ages():
    return table(age=range(20), pay=[k % 7 for k in range(20)], y=["a"] * 10 + ["b"] * 10)


def control(visit, label):
    return next((each for each in visit.controls() if each.label == label), None)


@pytest.mark.parametrize(
    "action",
    [
        lambda visit: visit.pick("cut", 5),
        lambda visit: visit.pick("finish", 0),
        lambda visit: visit.pick("n2", 0),
        lambda visit: visit.change("horizontal", "x1"),
        lambda visit: visit.change("data", "iris"),
        lambda visit: visit.change("defaults"),
    ],
)
def test_undo_takes_back_the_last_action_whatever_it_was(action):
    visit = visiting(THREE_CUTS)
    before = visit.link, visit.view().scene
    action(visit)
    assert visit.link != before[0]
    visit.undo()
    assert (visit.link, visit.view().scene) == before


def test_undo_takes_apart_a_tree_that_came_in_a_link():
    visit, links = visiting(f"{THREE_CUTS}&finish=1"), []
    while visit.view().undoable:
        visit.undo()
        links.append(visit.link.removeprefix("data=xor"))
    assert links == [
        "&cuts=r_0_0~ry_1_0~rn_1_0",
        "&node=rn&cuts=r_0_0~ry_1_0",
        "&node=ry&cuts=r_0_0",
        "",
    ]


def test_undo_is_offered_only_for_what_changes_this_page():
    visit = visiting("/overfit")
    visit.change("outcomes", True)
    assert visit.view().undoable
    visit.go("grow")
    assert not visit.view().undoable


def test_a_memo_brings_back_what_a_link_leaves_out_unless_another_link_was_opened():
    data = ages()
    visit = visiting("/split?data=upload", data)
    visit.pick("cut", 3)
    assert visit.link == "data=upload"
    again, other = visiting("/split?data=upload", data), visiting("/split?data=xor", data)
    for each in again, other:
        each.recall(json.loads(json.dumps(visit.memo())))
    assert again.view() == visit.view()
    assert other.view() == visiting("/split?data=xor").view()
    again.undo()
    assert "contest" not in scene_of(again).panels


def test_a_file_that_is_needed_again_keeps_the_cuts_until_it_comes():
    visit = Visit(awaited="table.csv")
    visit.open("/split?data=upload&cuts=r_0_4.5")
    assert "The file is needed again" in visit.view().scene
    assert [each.label for each in visit.controls()] == ["Data"]
    visit.bring(ages())
    assert "1 split" in lines(scene_of(visit).panels["contest"])[0]


def test_what_was_set_about_a_table_is_set_aside_until_that_table_is_back():
    visit = visiting("/split?data=upload&crit=entropy&cuts=r_0_4.5", ages())
    before = visit.memo()
    visit.bring(ages())
    assert (visit.memo(), visit.notices) == (before, [])
    visit.bring(table(pay=range(20), y=["a", "b"] * 10))
    assert visit.memo() == ["data=upload&crit=entropy"]
    assert "set aside" in visit.notices[0]
    visit.bring(ages())
    assert visit.memo() == before


def test_back_to_the_defaults_keeps_the_users_table_and_the_demonstration():
    visit = visiting("/limits?demo=units&data=upload&depth=1&crit=entropy", ages())
    visit.change("defaults")
    assert visit.link == "data=upload&demo=units"


@pytest.mark.parametrize("link", ["/read?", "/limits?demo=row", "/limits?demo=extrapolation"])
def test_no_limit_can_be_chosen_where_a_lesson_has_a_depth_of_its_own(link):
    visit = visiting(link)
    limited = visit.view().token
    visit.change("max_depth", None)
    assert "depth=none" in visit.link
    assert control(visit, "max_depth").value is None
    assert visiting(f"/{visit.page}?{visit.link}").view().token == visit.view().token != limited


def test_a_typed_value_takes_a_decimal_comma_and_can_be_reset():
    visit = visiting("/read")
    field = control(visit, "worst perimeter")
    visit.change(field.name, "3,5")
    assert "worst perimeter is 3.5," in caption(scene_of(visit), 0)
    visit.change(field.name, "1,234")
    assert "1,234" in visit.notices[0]
    assert control(visit, "worst perimeter").value == "3.5"
    visit.change(control(visit, "Back to the row's own values").name)
    assert (visit.link, control(visit, "worst perimeter")) == ("", field)


def other_values(control):
    match control.kind:
        case "switch":
            return [not control.value]
        case "number":
            return [*control.bounds[:2], min(control.bounds[0] + 7, control.bounds[1])]
        case "several":
            return [[choice] for choice in control.choices]
        case "text":
            return ["-1e9"]
    return [choice for choice in control.choices if choice != control.value][::-1]


@pytest.mark.parametrize("data", ["", "penguins", "cars", "sine"])
@pytest.mark.parametrize(("page", "values"), [v for v in VIEWS if set(v[1]) <= {"demo"}])
@pytest.mark.slow
def test_no_setting_is_offered_that_does_nothing(page, values, data):
    link = f"/{page}?data={data}&size=60&demo={values.get('demo', 'xor')}"
    before = visiting(link)

    def changes(control, value):
        visit = visiting(link)
        visit.change(control.name, value)
        return visit.view().token != before.view().token

    offered = [each for each in before.controls() if each.kind != "button"]
    idle = [c.label for c in offered if not any(changes(c, value) for value in other_values(c))]
    assert idle == []


def test_a_lesson_alone_declares_a_setting_and_gets_its_control_and_its_undo(monkeypatch):
    shade = Number("shade", "shade", "Shade", 1, 1, 9)
    grow = lessons.PAGES["grow"][0]

    def scene(data, settings):
        return replace(grow.scene(data, settings), guide=f"Shade {settings[shade]}")

    monkeypatch.setitem(lessons.PAGES, "grow", [replace(grow, scene=scene, shown=(shade,))])
    visit = visiting("/")
    visit.change(control(visit, "Shade").name, 4)
    assert "Shade 4" in visit.view().scene
    visit.undo()
    assert "Shade 1" in visit.view().scene


def test_a_lesson_that_takes_no_data_has_no_menu_and_no_subject_and_waits_for_no_file(monkeypatch):
    scene = Scene("Read this.", Slider("", [""]), [("", "")], {}, "")
    monkeypatch.setitem(lessons.PAGES, "plain", [Lesson("Plain", "", lambda *_: scene)])
    visit = Visit(awaited="table.csv")
    visit.open("/plain?data=upload")
    shown = json.loads(visit.view().scene)
    assert (shown["guide"], shown["subject"], visit.controls()) == ("Read this.", "", [])
    assert visiting("/plain").data.name == "iris"  # for the Data page


def test_a_feature_of_another_lessons_data_is_kept_and_a_wrong_one_is_named():
    visit = visiting("/?x=sepal_length&y=petal")
    assert visit.notices == ["This data has no feature “petal”, so y is the default."]
    visit.go("limits")
    assert visit.link == "x=sepal_length"
    assert control(visit, "Horizontal feature").value in ("x1", "x2")


def test_a_refusal_is_a_view_with_the_reason():
    view = visiting("/limits?demo=units&data=weather").view()
    assert not view.series
    assert "needs a horizontal feature" in view.scene


def test_without_pima_its_lessons_open_on_generated_data(monkeypatch):
    monkeypatch.setattr(lesson_module, "installed", lambda: ["iris", "moons"])
    assert visiting("/overfit").data.name == "moons"


def test_what_was_computed_from_a_table_goes_when_the_table_does():
    visit = visiting("/?data=upload", ages())
    for page in ON_DATA:
        visit.go(page)
        assert visit.controls()
        assert visit.view().series
    gone = weakref.ref(visit.upload.table)
    visit.bring(None)
    gc.collect()
    assert gone() is None


NUMPY_ALONE = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "pyarrow", "sklearn", "scipy", "plotly", "streamlit"]))
from treeviz import lessons
from treeviz.visit import Visit

demos = [f"/limits?demo={demo}" for demo in lessons.weaknesses.DEMO.choices]
for link in [f"/{page}?" for page, (first, *_) in lessons.PAGES.items() if first.data] + demos:
    for data in "", "penguins":
        visit = Visit()
        visit.open(f"{link}&data={data}")
        print(len(visit.controls()) > 3 and bool(visit.view().series))
"""


def test_every_lesson_runs_on_numpy_alone():
    done = subprocess.run([sys.executable, "-c", NUMPY_ALONE], capture_output=True, text=True)
    assert done.stdout.split() == ["True"] * 2 * (
        len([*ON_DATA, "draw", *lessons.weaknesses.DEMO.choices])
    ), done.stderr


def test_a_notch_is_not_carried_over_to_another_kind_of_slider():
    links = "/overfit", "/overfit?seed=1", "/overfit?slider=max_leaf_nodes"
    usual, reshuffled, other = (visiting(link).view().series for link in links)
    assert usual == reshuffled != other


def test_a_stroke_keeps_no_name_from_a_table_that_was_forgotten():
    visit = visiting("/grow")
    visit.bring(table(secret=[1, 2, 3], other=[3, 1, 2], y=["a", "b", "a"]))
    visit.change("horizontal", "secret")
    visit.change("data", "drawing")
    visit.go("draw")
    visit.stroke("0 5 5", 1)
    assert "secret" in repr(visit.before_stroke)
    visit.bring(None)
    assert "secret" not in repr(visit)


def test_features_whose_names_begin_alike_differ_in_what_a_menu_shows():
    names = "hours_studied_per_week_term1", "hours_studied_per_week_term2"
    visit = Visit()
    visit.bring(table(**dict.fromkeys(names, range(20)), y=["a", "b"] * 10))
    shown = control(visit, "Horizontal feature").choices
    assert shown == {name: f"hours_studied_p…{name[-5:]}" for name in names}
