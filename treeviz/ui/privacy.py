"""Closing the session of a visitor who has left, so that their table goes with it.

Streamlit drops an expired session only when another visitor leaves, which may be never.
"""

import asyncio
import gc
import logging
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st

from treeviz.ui.internals import Handle, this_session

_watched: dict[str, tuple[Handle, float]] = {}  # with the time at which each was last connected


def empty_when_gone(id: str) -> None:
    if session := this_session():
        _watched[id] = session, time.monotonic()


def stop_waiting_for(id: str) -> None:
    """Its tab has a new session, so if this one has no visitor, none will come back."""
    if watched := _watched.get(id):
        _watched[id] = watched[0], -math.inf


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    sweeping = asyncio.create_task(_keep_sweeping())
    yield
    sweeping.cancel()


async def _keep_sweeping() -> None:
    # A visitor may reconnect until then. Any later, Streamlit could no longer find the session.
    grace = st.get_option("server.disconnectedSessionTTL") * 0.75
    while True:
        await asyncio.sleep(grace / 10)
        sweep(grace)


def sweep(grace: float) -> None:
    """Close each session that has had no visitor for `grace` seconds."""
    watched = len(_watched)
    for id, (session, seen) in list(_watched.items()):
        try:
            if session.is_connected():
                _watched[id] = session, time.monotonic()
            elif time.monotonic() - seen > grace:
                del _watched[id]
                session.close()
        except Exception:  # one session's trouble must not keep the others' tables
            logging.getLogger(__name__).exception("A session could not be closed.")
    if len(_watched) < watched:
        gc.collect()
