import gc
import weakref

import pytest

from tests.scenes import build, table
from treeviz import lessons
from treeviz.lessons.settings import OPTIONS, LessonError, Settings


def test_the_keys_of_links_never_change():
    assert " ".join(option.key for option in OPTIONS.values()) == (
        "data size noise seed x y all test crit depth leaves minsplit minleaf matrix spread "
        "misclass node feature yes cuts finish view pick row typed demo"
    )


def test_a_link_gives_back_its_settings():
    settings = Settings(
        data="cars", noise=0.0, horizontal="a & b", all_features=True, max_depth=0, test_share=0.25,
        cuts="r_0_-1e-05~ry_3_c0.2~rn_1_inf", typed="0_1.5~3_", demo="units",
    )  # fmt: skip
    assert Settings.from_link(settings.to_link()) == (settings, [])
    assert Settings().to_link() == {}


@pytest.mark.parametrize(
    "query",
    [{"depth": "-1"}, {"depth": "65"}, {"depth": "2.5"}, {"depth": ""}, {"noise": "nan"},
     {"size": "9" * 5000},
     {"data": "irs"}, {"all": "maybe"}, {"cuts": "r_0"}, {"dept": "3"}, {"node": "left"}],
)  # fmt: skip
def test_a_bad_value_falls_back_alone_with_a_notice_that_names_it(query):
    settings, (notice,) = Settings.from_link(query | {"seed": "7"})
    assert settings == Settings(seed=7)
    assert next(iter(query)) in notice


def test_letter_case_in_a_link_does_not_matter():
    assert Settings.from_link({"Data": "Pima", "CRIT": "Entropy"}) == (
        Settings(data="pima", criterion="entropy"),
        [],
    )


def test_a_link_holds_nothing_of_an_upload():
    settings = Settings(
        data="upload", horizontal="salary", typed="0_51000", cuts="r_0_48000", seed=3
    )
    assert settings.to_link() == {"data": "upload", "seed": "3"}


def test_python_values_are_checked_by_the_same_rules():
    assert Settings.checked(max_depth=3, outcomes=True, noise=None) == Settings(
        max_depth=3, outcomes=True
    )
    with pytest.raises(LessonError, match="min_samples_leaf must be a whole number from 1"):
        Settings.checked(min_samples_leaf=0)


def test_without_pima_its_lessons_open_on_generated_data(monkeypatch):
    monkeypatch.setattr(lessons, "available", lambda: ["iris", "moons"])
    assert lessons.settle("overfit", Settings()).data == "moons"
    assert "plane" in build("prune").panels


def test_what_was_computed_from_a_table_goes_when_the_table_does():
    data = table(x=range(20), y=["a", "b"] * 10)
    for name in lessons.LESSONS:
        build(name, data)
    gone = weakref.ref(data.table)
    del data
    gc.collect()
    assert gone() is None
