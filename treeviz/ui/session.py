"""A visitor's state on the server, and its exchange with their browser tab.

The tab outlives a session, which ends with a reload, a restart or a lost connection. So the tab
is given a memo of the state after every change, and hands it to the next session.
"""

import base64
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from secrets import token_hex
from threading import Lock
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from treeviz.cart.checkpoints import now_and_then, watching
from treeviz.lessons.common.data import DATA, UPLOAD
from treeviz.links import from_query
from treeviz.practice.worksheets import Homework
from treeviz.ui import privacy
from treeviz.ui.mount import Message, mount
from treeviz.ui.routes import table_paths
from treeviz.ui.shelf import Shelf
from treeviz.views import View
from treeviz.visit import Visit


@dataclass
class Session:
    query: str  # of the link that began it
    id: str = field(default_factory=lambda: token_hex(8))
    visit: Visit = field(default_factory=Visit)
    shelf: Shelf = field(default_factory=Shelf)
    homework: Homework | None = None  # as set on the Worksheets page
    opened: bool = False
    resumed: bool = False  # whether the tab has handed over what it kept
    inbox: list[Message] = field(default_factory=list)
    heard: int = 0  # the number of the last message that was acted on
    lock: Lock = field(default_factory=Lock)  # a new run begins before the last has stopped

    @classmethod
    def current(cls) -> "Session":
        if "session" not in st.session_state:
            st.session_state.session = cls(urlencode(st.query_params.to_dict()))
        session: Session = st.session_state.session
        return session

    @property
    def holding(self) -> bool:
        """Whether the link is of a table that only the tab can bring, and it has yet to answer."""
        return not self.resumed and from_query(self.query)[0][DATA] == UPLOAD

    @contextmanager
    def working(self, words: str) -> Iterator[None]:
        """Show progress over long work, and end it when the visitor changes a setting or leaves."""
        # Streamlit stops a run only when that calls it, and a look at the session's state will do.
        stopping = watching(now_and_then(lambda: st.session_state.get("session")))
        with st.container(key="progress"), st.spinner(words, show_time=True), self.lock, stopping:
            yield

    def arrive(self, page: str | None = None) -> None:
        """Come to a lesson or to another page, and act on what the tab has sent."""
        page = page or self.visit.page_with_data
        if not self.opened:
            self.visit.open(f"/{page}?{self.query}")
            self.opened = True
        self.use_shelf()
        self.visit.go(page)
        for message in self.inbox:
            if message["number"] > self.heard:
                self._hear(message)
                self.heard = message["number"]
        self.inbox = [message for message in self.inbox if message["number"] > self.heard]

    def use_shelf(self) -> None:
        """Have the lessons follow the table on the shelf."""
        data = self.shelf.in_use.dataset if self.shelf.in_use else None
        if data is not self.visit.upload:
            self.visit.bring(data)

    def _hear(self, message: Message) -> None:
        match message:
            case {"resume": query, "memo": memo, "file": file} if not self.resumed:
                self._resume(query, memo or {}, file)
            case _:
                self.visit.hear(message)

    def _resume(self, query: str, memo: dict[str, Any], file: str | None) -> None:
        privacy.stop_waiting_for(memo.get("session", ""))
        if table := memo.get("table"):
            privacy.empty_when_gone(self.id)
            self.shelf.recall(table, base64.b64decode(file) if file else None)
            self.visit.awaited = table["name"]
            self.use_shelf()
        self.visit.open(f"/{self.visit.page}?{query}")
        if memo:
            self.visit.recall(memo["visit"])
        with suppress(KeyError, TypeError, ValueError):  # there is none, or another release kept it
            self.homework = Homework(**memo["homework"])
        self.resumed = True


def change_setting(name: str, value: Any) -> None:
    Session.current().visit.change(name, value)


def tell_tab(session: Session, view: View | None = None) -> None:
    """Send the tab its address and its memo, and the lesson if there is one."""
    visit, shelf = session.visit, session.shelf
    mount(
        _receive,
        resumed=session.resumed,
        holding=session.holding,
        heard=session.heard,
        memo={
            "session": session.id,
            "visit": visit.memo(),
            "table": shelf.memo(),
            "homework": session.homework and asdict(session.homework),
        },
        file=shelf.in_use and table_paths(shelf.in_use).original,
        link=visit.link,
        notices=visit.notices,
        view=view and asdict(view),
    )


def _receive(to: str, messages: list[Message]) -> None:
    """Messages for an earlier session are left: the tab sends them again when it has resumed."""
    session = Session.current()
    if to == session.id:
        session.inbox = messages
