import importlib
from unittest.mock import Mock

from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from treeviz.ui import privacy


def test_a_request_from_another_site_makes_no_call_to_an_outside_host(monkeypatch):
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    monkeypatch.setattr(net_util, "_make_blocking_http_get", fetch := Mock(return_value=None))
    importlib.import_module("treeviz.ui.server")
    assert not is_url_from_allowed_origins("http://another.example")
    fetch.assert_not_called()


def test_a_session_that_cannot_be_closed_does_not_keep_the_others(monkeypatch):
    broken, gone, present = (Mock(**{"is_connected.return_value": on}) for on in (0, 0, 1))
    broken.close.side_effect = RuntimeError
    sessions = {"broken": (broken, 0.0), "gone": (gone, 0.0), "present": (present, 0.0)}
    monkeypatch.setattr(privacy, "_watched", sessions)
    privacy.sweep(grace=0)
    gone.close.assert_called_once()
    assert list(sessions) == ["present"]
