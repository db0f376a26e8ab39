"""One visitor's state, and the link that mirrors it."""

from dataclasses import dataclass, field

import streamlit as st

from treeviz.datasets import Dataset, available
from treeviz.lessons.settings import UPLOAD, Settings


@dataclass
class Visit:
    settings: Settings
    notices: list[str]  # about the link, shown until the visitor changes something
    opening: str | None  # the link's slider position, until a lesson has used it
    presenting: bool
    upload: Dataset | None = None
    uploads: int = 0  # how many there have been
    notches: dict[str, int] = field(default_factory=dict)  # by lesson title
    tokens: dict[str, int] = field(default_factory=dict)  # of the Scenes that those belong to
    shown: tuple[int, int] = (0, 0)  # the token of the Scene in the player, and its first notch

    @classmethod
    def current(cls) -> "Visit":
        if "visit" not in st.session_state:
            st.session_state.visit = cls.from_link(st.query_params.to_dict())
        visit: Visit = st.session_state.visit
        return visit

    @classmethod
    def from_link(cls, query: dict[str, str]) -> "Visit":
        query = {key.lower(): value for key, value in query.items()}
        opening, presenting = query.pop("at", None), query.pop("present", "0") not in ("0", "false")
        settings, notices = Settings.from_link(query)
        if settings.data == UPLOAD:
            notices.append(
                "This link was made on an uploaded table, which links do not carry. "
                "The file is needed: open it on the Data page. Until then, this is built-in data."
            )
        elif settings.data and settings.data not in available():
            notices.append(
                f"This copy of treeviz has no {settings.data} data. The default is used."
            )
        else:
            return cls(settings, notices, opening, presenting)
        return cls(settings.with_data(""), notices, None, presenting)

    def change(self, settings: Settings) -> None:
        self.settings, self.notices = settings, []

    def use_upload(self, upload: Dataset | None) -> None:
        self.upload, self.uploads = upload, self.uploads + 1
        if upload or self.settings.data == UPLOAD:
            self.change(self.settings.with_data(UPLOAD if upload else ""))

    def write_link(self, notch: int | None = None) -> None:
        query = self.settings.to_link()
        query |= {"at": str(notch)} if notch is not None else {}
        query |= {"present": "1"} if self.presenting else {}
        if query != st.query_params.to_dict():
            st.query_params.from_dict(query)
