"""A lesson's page: its settings beside the player."""

import re
from dataclasses import dataclass, replace
from zlib import crc32

import streamlit as st

from treeviz import lessons
from treeviz.datasets import Dataset
from treeviz.lessons.memory import remember
from treeviz.lessons.settings import OPTIONS, UPLOAD, LessonError, Settings
from treeviz.lessons.study import Lesson
from treeviz.player import Slider, page
from treeviz.ui.controls import Controls
from treeviz.ui.mount import Report, mount
from treeviz.ui.visit import Visit


@dataclass(frozen=True)
class Packed:
    json: str
    token: int
    slider: Slider


@remember(16)
def _packed(data: Dataset, name: str, settings: Settings) -> Packed | str:
    """The Scene as the player takes it, or the reason why there is none."""
    try:
        scene = lessons.build(name, data, settings)
    except LessonError as error:
        return str(error)
    json = scene.to_json()
    return Packed(json, crc32(json.encode()), scene.slider)


def lesson_page(name: str) -> None:
    visit = Visit.current()
    lesson, settings = lessons.lesson(name, visit.settings), lessons.settle(name, visit.settings)
    data = visit.upload if settings.data == UPLOAD and visit.upload else lessons.built_in(settings)
    for setting, value in lessons.unknown_features(data, settings).items():
        settings = settings.without([setting])
        # A feature of another lesson's own data is no mistake, and stays chosen there.
        if visit.settings.data or value not in lessons.own_features():
            visit.settings, key = visit.settings.without([setting]), OPTIONS[setting].key
            visit.notices.append(
                f"This data has no feature “{value[:40]}”, so {key} is the default."
            )

    with st.container(key="progress"), st.spinner("Growing trees…", show_time=True):
        with st.sidebar:
            Controls(name, visit, data, settings).draw()
        packed = _packed(data, name, settings)
    if isinstance(packed, str):
        st.container(border=True).text("\n".join([*visit.notices, packed]))
        visit.write_link()
        return

    notch = _notch(visit, lesson, packed)
    if visit.shown[0] != packed.token:
        visit.shown = packed.token, notch

    def hear(report: Report) -> None:
        visit.presenting = bool(report["presenting"])
        if report["token"] != packed.token:  # the click was on a Scene that has since gone
            return
        visit.notches[lesson.title] = max(int(report["notch"]), 0)
        if lesson.act and report.get("id"):
            after = lesson.act(data, settings, report["id"], visit.notches[lesson.title])
            changes = {
                key: value for key, value in vars(after).items() if value != vars(settings)[key]
            }
            visit.change(replace(visit.settings, **changes))

    # A report leaves this data as it was, so that Streamlit need not send the Scene again.
    mount(
        hear,
        scene=packed.json,
        token=packed.token,
        notch=visit.shown[1],
        keeps=lesson.keeps_notch and lesson.title,
        notices=visit.notices,
        presenting=visit.presenting,
    )
    visit.write_link(None if notch == packed.slider.start else notch)
    st.sidebar.download_button(
        "Download, with your rows" if settings.data == UPLOAD else "Download this lesson",
        lambda: page(lessons.build(name, data, settings), notch),
        f"treeviz-{name}.html",
        "text/html",
        help="One HTML file with the live slider. It opens with no Python and no network."
        + " It contains rows of your table." * (settings.data == UPLOAD),
        on_click="ignore",
        width="stretch",
    )


def _notch(visit: Visit, lesson: Lesson, packed: Packed) -> int:
    """Where the slider stands: as the link says, as the visitor left it, or at the start."""
    slider, last = packed.slider, len(packed.slider.values) - 1
    same = lesson.keeps_notch or visit.tokens.get(lesson.title) == packed.token
    notch = min(visit.notches.get(lesson.title, slider.start), last) if same else slider.start
    if (at := visit.opening) is not None:
        if re.fullmatch(r"[0-9]{1,6}", at) and int(at) <= last:
            notch = int(at)
        else:
            visit.notices.append(
                f"In the link, at must be a whole number from 0 to {last}, "
                f"not “{at[:40]}”. The default is used."
            )
    visit.opening = None
    visit.notches[lesson.title], visit.tokens[lesson.title] = notch, packed.token
    return notch
