import base64
from hashlib import sha256
from unittest.mock import Mock

import pytest

from treeviz.cart import watching
from treeviz.ui.session import Session

FILE = b"hours;passed;club\n1;no;chess\n2;no;judo\n7;yes;chess\n8;yes;judo\n"
DIGEST = sha256(FILE).hexdigest()
# A tab that is open while the server is upgraded hands this over, so it must always be understood.
MEMO = {
    "session": "0123456789abcdef",
    "visit": ["data=upload", "data=upload&cuts=r_0_1.5"],
    "table": {
        "name": "pupils.csv",
        "digest": DIGEST,
        "corrections": [[DIGEST, None, {"target": "passed", "use": {"club": False}}]],
    },
}
RESUME = {"number": 1, "resume": "data=upload", "memo": MEMO, "file": base64.b64encode(FILE)}


def test_a_session_carries_on_from_a_memo_and_hears_each_message_once():
    session = Session("data=upload")
    session.arrive("split")
    assert session.holding
    session.inbox = [RESUME]
    session.arrive("split")
    assert (list(session.visit.data.X), session.visit.data.y.name) == (["hours"], "passed")
    assert session.visit.memo() == MEMO["visit"]
    session.visit.change("criterion", "entropy")
    for _ in range(2):
        session.inbox = [RESUME, {"number": 2, "undo": True}]
        session.arrive("split")
    assert session.visit.memo() == MEMO["visit"]


def test_a_table_that_was_read_as_the_visitor_left_the_page_is_used_all_the_same():
    session = Session("")
    session.arrive()
    session.shelf.add("pupils.csv", FILE)
    with pytest.raises(TimeoutError), watching(Mock(side_effect=TimeoutError)):
        session.use_shelf()
    session.arrive("grow")
    assert session.visit.data.name == "pupils.csv"


def test_a_click_on_a_scene_that_has_gone_is_dropped():
    session = Session("data=xor")
    session.arrive("split")
    click = {"pick": "cut", "notch": 4, "token": session.visit.view().token}
    session.inbox = [click | {"number": 1}, click | {"number": 2}]
    session.arrive("split")
    assert len(session.visit.history) == 1
