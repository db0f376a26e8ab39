"""Two promises that Streamlit does not keep by itself: no outside calls, and no upload kept."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from streamlit import net_util, runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState

# When a request comes from another site, Streamlit asks an outside host for this machine's address.
net_util.get_external_ip = lambda: None  # type: ignore[assignment]

# For each session that may hold an upload: when it was last connected, and its state.
_last_seen: dict[str, float] = {}
_states: dict[str, SessionState] = {}


def forget_when_gone() -> None:
    """Close this session soon after its visitor leaves.

    Streamlit drops an expired session only when another visitor leaves, which may be never.
    """
    if context := get_script_run_ctx():
        _last_seen[context.session_id] = time.monotonic()
        _states[context.session_id] = context.session_state._state


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    sweeping = asyncio.create_task(_sweep())
    yield
    sweeping.cancel()


async def _sweep() -> None:
    # A visitor may reconnect until then. Any later, Streamlit could no longer find the session.
    grace = st.get_option("server.disconnectedSessionTTL") * 0.75
    while True:
        await asyncio.sleep(grace / 10)
        gone = []
        for session, seen in list(_last_seen.items()):
            if runtime.get_instance().is_active_session(session):
                _last_seen[session] = time.monotonic()
            elif time.monotonic() - seen > grace:
                gone.append(session)
        for session in gone:
            runtime.get_instance().close_session(session)
            # Streamlit's main loop holds on to its latest session, callbacks and all: empty it.
            SessionState.__init__(_states.pop(session))
            del _last_seen[session]
        if gone:
            gc.collect()
