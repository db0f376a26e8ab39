import json
from itertools import count

from treeviz.cart import checkpoints
from treeviz.site.host import reply
from treeviz.visit import Visit


def test_work_that_is_no_longer_wanted_is_given_up_but_its_change_is_kept(monkeypatch):
    monkeypatch.setattr(checkpoints.time, "monotonic", count().__next__)
    visit = Visit()
    first = [{"open": "/prune?data=moons", "memo": None}, {"change": "seed", "value": 4321}]
    assert reply(visit, json.dumps(first), lambda: False) is None
    second = [{"change": "criterion", "value": "entropy"}]
    assert json.loads(reply(visit, json.dumps(second), lambda: True))["link"] == (
        "data=moons&crit=entropy&seed=4321"
    )


def test_a_click_on_a_scene_that_has_gone_is_dropped():
    visit = Visit("read")
    click = {"pick": "n1", "notch": 0, "token": visit.view().token}
    reply(visit, json.dumps([{"change": "seed", "value": 1}, click]), lambda: True)
    assert visit.link == "seed=1"
    reply(visit, json.dumps([click | {"token": visit.view().token}]), lambda: True)
    assert "pick=ry" in visit.link


def test_a_link_to_a_table_that_the_site_lacks_says_so():
    answer = json.loads(reply(Visit(), '[{"open": "/?data=marks", "memo": null}]', lambda: True))
    assert answer["link"] == ""
    assert answer["notices"] == ["This copy of treeviz has no marks data. The default is used."]


def test_a_feature_that_was_chosen_from_the_menu_of_other_data_is_dropped_with_a_notice():
    changes = [
        {"change": "data", "value": "penguins"},
        {"change": "horizontal", "value": "sepal_width"},
    ]
    answer = json.loads(reply(Visit(), json.dumps(changes), lambda: True))
    assert "sepal_width" not in answer["link"]
    assert "has no feature “sepal_width”" in answer["notices"][0]
