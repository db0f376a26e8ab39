import pytest

from tests.scenes import settings_of
from treeviz.links import KEYS, from_query, public, to_query

RELEASED = (
    "data size noise seed x y all test crit depth leaves minsplit minleaf matrix spread "
    "misclass node feature yes cuts finish view pick row typed demo"
)


def test_the_keys_of_links_never_change():
    assert set(RELEASED.split()) <= set(KEYS)


def test_a_link_gives_back_its_settings():
    settings = settings_of(
        data="cars", noise=0.0, horizontal="a & b", all_features=True, max_depth=None,
        test_share=0.25, cuts="r_0_-1e-05~ry_3_c0.2~rn_1_inf~rnn_0_1e+20", typed="0_1.5~3_",
        categories="0.2", demo="units",
    )  # fmt: skip
    assert from_query(to_query(settings)) == (settings, [])
    assert to_query(settings_of()) == ""


@pytest.mark.parametrize(
    "part",
    ["depth=-1", "depth=65", "depth=2.5", "depth=", "noise=nan", "size=none", f"size={'9' * 5000}",
     "data=i r", "all=maybe", "cuts=r_0", "cuts=r_0_c", "dept=3", "node=left", "typed=1", "yes=a"],
)  # fmt: skip
def test_a_bad_value_falls_back_alone_with_a_notice_that_names_it(part):
    settings, (notice,) = from_query(f"{part}&seed=7")
    assert settings == settings_of(seed=7)
    assert part.split("=")[0] in notice


def test_letter_case_does_not_matter_and_the_position_is_left_to_the_player():
    expected = settings_of(data="pima", criterion="entropy")
    assert from_query("Data=Pima&CRIT=Entropy&At=3&zoom=n2&present=1") == (expected, [])


def test_a_link_holds_nothing_of_an_upload():
    private = "x=pay&y=age&feature=pay&typed=0_51000&cuts=r_0_48000&yes=1&node=ry&pick=rn&row=4"
    settings = from_query(f"data=upload&seed=3&finish=1&{private}")[0]
    assert to_query(public(settings)) == "data=upload&seed=3"
