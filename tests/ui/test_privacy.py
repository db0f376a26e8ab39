import importlib
from unittest.mock import Mock

from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins


def test_a_request_from_another_site_makes_no_call_to_an_outside_host(monkeypatch):
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    monkeypatch.setattr(net_util, "_make_blocking_http_get", fetch := Mock(return_value=None))
    importlib.import_module("treeviz.ui.server")
    assert not is_url_from_allowed_origins("http://another.example")
    fetch.assert_not_called()
