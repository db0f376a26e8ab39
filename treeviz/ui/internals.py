"""All that Python and JavaScript use of Streamlit beyond its public interface.

docs/architecture.md lists it, and requirements.txt holds Streamlit to the version that has it.
"""

from collections.abc import Callable
from typing import NamedTuple

from streamlit import net_util, runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState

CONNECTION = "data-test-connection-state", "CONNECTED"  # an attribute in the page, and its value


def stop_address_lookup() -> None:
    """When a request comes from another site, Streamlit asks an outside host for our address."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def stop_keeping_sent_messages() -> None:
    """The main loop holds what it last sent, rows and all, unless that is a spent iterator."""
    flush = AppSession.flush_browser_queue
    AppSession.flush_browser_queue = lambda self: iter(flush(self))  # type: ignore[method-assign, assignment, return-value]


def release_old_widgets() -> None:
    """A session keeps the choices of every widget that it has ever drawn, category names too."""
    if context := get_script_run_ctx():
        context.session_state._state._new_widget_state.widget_metadata.clear()


def release_uploads() -> None:
    """Streamlit would keep every file, even a forgotten one, until the session ends."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


class Handle(NamedTuple):
    """A hold on one session, for use from outside it."""

    is_connected: Callable[[], bool]
    close: Callable[[], None]


def this_session() -> Handle | None:
    if not (context := get_script_run_ctx()):
        return None
    id, state = context.session_id, context.session_state._state

    def close() -> None:
        # Streamlit's main loop holds on to its latest session even when closed: empty it.
        SessionState.__init__(state)
        runtime.get_instance().close_session(id)

    return Handle(lambda: runtime.get_instance().is_active_session(id), close)
