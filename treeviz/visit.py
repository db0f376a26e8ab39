"""One person's way through the lessons. A host tells it what they do, and draws what it returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from treeviz import lessons, views
from treeviz.datasets import Dataset
from treeviz.lessons.common.axes import labels
from treeviz.lessons.common.data import DATA, DRAWING, DRAWN, NAMES, UPLOAD, installed
from treeviz.lessons.common.lesson import MORE, Lesson
from treeviz.lessons.common.settings import Changes, Control, LessonError, Settings
from treeviz.links import from_query, linked, public, to_query
from treeviz.views import View

HOME = "grow"
MOST_UNDOS = 50
DEFAULTS = Control("defaults", "Back to the defaults", "button", fold=MORE)
SET_ASIDE = (
    "Your table has changed, so your cuts and choices of features were set aside. "
    "They come back if you change it back."
)

Shape = tuple[object, ...]


@dataclass
class Visit:
    page: str = HOME
    settings: Settings = field(default_factory=Settings)
    history: list[Settings] = field(default_factory=list)
    work: Settings = field(default_factory=Settings)  # their answers, which are no part of either
    notices: list[str] = field(default_factory=list)  # shown until the next change
    upload: Dataset | None = None
    tables: Mapping[str, Dataset] = field(default_factory=dict)  # a teacher's, by name in links
    awaited: str = ""  # the name of the user's file, while it has to be chosen again
    aside: dict[Shape, Settings] = field(default_factory=dict)  # what was set about earlier tables
    before_stroke: tuple[float, Settings, list[Settings]] | None = None  # by the last one's number

    # What the visitor does.

    def open(self, link: str) -> None:
        """Start from a link, such as "/overfit?data=moons"."""
        path, _, query = link.partition("?")
        self.settings, self.notices = from_query(query)
        self.history = []
        if (name := self.settings[DATA]) not in self.sources:
            self.settings = self.settings.changed({DATA: ""})
            self.notices.append(
                "This link was made on an uploaded table, which links do not carry. "
                "The file is needed: open it on the app's Data page. "
                "Until then, this is built-in data."
                if name == UPLOAD
                else f"This copy of treeviz has no {name} data. The default is used."
            )
        self.go(path.strip("/") or HOME)

    def go(self, page: str) -> None:
        self.page = page
        lesson = lessons.lesson(page, self.settings)
        data, settings = lesson.prepare(self.settings, self._own(self.settings))
        for option in [] if self._is_waiting else lessons.unknown_features(data, settings):
            # A feature of another lesson's own data is no mistake, and stays chosen there.
            if self.settings[DATA] or settings[option] not in _own_features():
                self.settings = self.settings.without([option])
                name = settings[option][:40]
                self.notices.append(
                    f"This data has no feature “{name}”, so {option.key} is the default."
                )

    def change(self, name: str, value: Any = None) -> None:
        """Give a value to the control of that name, or press it."""
        lesson, data, settings = self._prepared(self.settings)
        name, _, part = name.partition(":")
        if name == DEFAULTS.name:
            own = [DATA] if self.settings[DATA] in (UPLOAD, DRAWN) else []
            self._become(self.settings.only([*lesson.above, DRAWING, *own]))
        for option in (option for option in lesson.options if option.name == name):
            try:
                self._become(self.settings.changed(option.entered(data, settings, part, value)))
            except LessonError as error:
                self.notices = [f"Nothing was changed: {str(error).rstrip('.')}."]
        self.go(self.page)  # a feature may have been chosen from the menu of other data

    def pick(self, id: str, notch: int, token: int | None = None) -> None:
        """A click on a mark or a button, with the slider at `notch`.

        It is dropped if `token` is that of a Scene which has since gone.
        """
        lesson, data, settings = self._prepared(self.settings)
        if lesson.act and (token is None or token == self.view().token):
            changes = Settings(lesson.act(data, settings, id, notch))
            self.work = self.work.changed(changes.only(lesson.work).values)
            self._become(self.settings.changed(changes.without(lesson.work).values))

    def stroke(self, words: str, number: float) -> None:
        """A stroke of the pen, so far. It comes whole each time it grows, and is undone as one."""
        if self.before_stroke and self.before_stroke[0] == number:
            _, self.settings, self.history = self.before_stroke
        self.before_stroke = number, self.settings, list(self.history)
        self.pick(words, 0)

    def hear(self, message: Mapping[str, Any]) -> None:
        """Act on what the player sent."""
        match message:
            case {"pick": id, "notch": notch, "token": token}:
                self.pick(id, notch, token)
            case {"stroke": words, "began": number}:
                self.stroke(words, number)
            case {"undo": True}:
                self.undo()

    def undo(self) -> None:
        if (earlier := self._earlier()) is not None:
            self.settings, self.notices = self.history[earlier], []
            del self.history[earlier:]
        else:
            self.settings = self.settings.changed(self._taken_back())

    def bring(self, upload: Dataset | None) -> None:
        """Use the visitor's own table from now on or, given None, forget it."""
        shape = _shape(upload) if upload else ()  # first, since this is work that can be stopped
        resumed = self._is_waiting and upload and upload.name == self.awaited
        before, self.upload, self.awaited, self.notices = self.upload, upload, "", []
        self.before_stroke = None  # its history may name the last table's columns
        if resumed:
            return
        self.history = [settings for settings in self.history if settings[DATA] != UPLOAD]
        if not upload:
            self.aside = {}
            if self.settings[DATA] == UPLOAD:
                self.settings = self.settings.changed({DATA: ""})
            return
        general = public(Settings({**self.settings.values, DATA: UPLOAD}))
        if before and self.settings[DATA] == UPLOAD:
            self.aside[_shape(before)] = left = self.settings.without(general.values)
            if left.values and _shape(before) != shape:
                self.notices = [SET_ASIDE]
        own = self.aside.get(shape, Settings())
        self.settings = Settings({**general.values, **own.values})

    # What the host shows.

    @property
    def link(self) -> str:
        """The query of the address."""
        return to_query(self._linked(self.settings))

    @property
    def data(self) -> Dataset | None:
        if self._is_waiting:
            return None
        return replace(self, page=self.page_with_data)._prepared(self.settings)[1]

    @property
    def page_with_data(self) -> str:
        """This one or, if its lesson takes no data, the first."""
        return self.page if self._takes_data else HOME

    @property
    def sources(self) -> dict[str, str]:
        """The data that there is to choose from, with labels."""
        names = {"": DATA.choices[""]} | {name: data.name for name, data in self.tables.items()}
        names |= {name: NAMES[name] for name in installed()}
        own = self.upload.name if self.upload else self.awaited
        return names | {UPLOAD: f"Yours: {own}"} if own else names

    @property
    def data_menu(self) -> Control:
        return Control(DATA.name, DATA.label, "menu", self.settings[DATA], self.sources)

    def controls(self) -> list[Control]:
        if self._is_waiting and self._takes_data:
            return [self.data_menu]
        lesson, data, settings = self._prepared(self.settings)
        if not (own := lesson.controls(data, settings)):
            return []
        return [*(self.data_menu if each.name == DATA.name else each for each in own), DEFAULTS]

    def view(self) -> View:
        lesson, data, settings = self._prepared(self.settings)
        if self._is_waiting and self._takes_data:
            view = views.refusal(lesson, ask_again(self.awaited))
        elif lesson.work:  # which is the visitor's alone, so no shared memory may hold it
            return replace(views.built(data, self.page, settings), answered=True)
        else:
            view = views.shared(data, self.page, settings)
        undoable = self._earlier() is not None or bool(self._taken_back())
        return replace(view, undoable=undoable, private=settings[DATA] == UPLOAD)

    # What a link leaves out, for a host that can keep it.

    def memo(self) -> list[str]:
        *earlier, now = map(to_query, (*self.history, self.settings))
        return [*earlier, "&".join(filter(None, [now, to_query(self.work, lessons.WORK)]))]

    def recall(self, memo: list[str]) -> None:
        """Carry on from a memo. If another link has been opened since, only with its work."""
        self.work = from_query(memo[-1], lessons.WORK)[0]
        *history, settings = (from_query(query)[0] for query in memo)
        if self._linked(settings) == self.settings:
            self.history = [each for each in history if each[DATA] in self.sources]
            self.settings = settings

    @property
    def _is_waiting(self) -> bool:
        return self.settings[DATA] == UPLOAD and not self.upload

    @property
    def _takes_data(self) -> bool:
        return bool(lessons.lesson(self.page, self.settings).data)

    def _linked(self, settings: Settings) -> Settings:
        return linked(lessons.lesson(self.page, settings), settings)

    def _own(self, settings: Settings) -> Dataset | None:
        return self.upload if settings[DATA] == UPLOAD else self.tables.get(settings[DATA])

    def _prepared(self, settings: Settings) -> tuple[Lesson, Dataset, Settings]:
        lesson = lessons.lesson(self.page, settings)
        data, settings = lesson.prepare(settings.changed(self.work.values), self._own(settings))
        unknown: Changes = dict.fromkeys(lessons.unknown_features(data, settings), "")
        return lesson, data, Settings({**settings.values, **unknown})

    def _become(self, settings: Settings) -> None:
        if settings != self.settings:
            self.history = [*self.history, self.settings][-MOST_UNDOS:]
        self.settings, self.notices = settings, []

    def _earlier(self) -> int | None:
        """The latest place in the history at which this page was different."""
        now = self._prepared(self.settings)[2]
        places = reversed(range(len(self.history)))
        return next((at for at in places if self._prepared(self.history[at])[2] != now), None)

    def _taken_back(self) -> Changes:
        lesson = lessons.lesson(self.page, self.settings)
        return lesson.take_back(self.settings) if lesson.take_back else {}


def ask_again(name: str) -> str:
    return (
        f"The file is needed again: this tab could not keep “{name}”. Choose it on the Data page, "
        "and your corrections and settings will be as you left them."
    )


def _shape(data: Dataset) -> Shape:
    """What must be the same for a cut or a feature to mean the same."""
    return data.name, data.task, data.table.target, len(data.table), data.table.features


def _own_features() -> set[str]:
    """The features of the data that lessons open on."""
    tables = (each.prepare(Settings())[0].table for each in lessons.LESSONS if each.data)
    return {label for table in tables for label in labels(table)}
