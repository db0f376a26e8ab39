"""The sidebar: a widget for each setting that a lesson uses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from treeviz import lessons
from treeviz.cart import Feature, Table
from treeviz.datasets import GENERATED, TITLES, Dataset, available
from treeviz.lessons import read, study
from treeviz.lessons.settings import DEFAULTS, OPTIONS, UPLOAD, LessonError, Settings
from treeviz.lessons.workbench import workbench
from treeviz.ui.visit import Visit

MOST_TYPED = 30
STEPS = {"noise": 0.05, "test_share": 0.05, "size": 50}
HAND_MADE = ("node", "feature", "categories", "cuts", "finish")  # void on other features


@dataclass(frozen=True)
class Controls:
    page: str
    visit: Visit
    data: Dataset
    settings: Settings  # settled

    def draw(self) -> None:
        lesson = lessons.lesson(self.page, self.settings)
        generated = ["size", "noise", "seed"] * (self.settings.data in GENERATED)
        if "demo" in lesson.shown:
            self.setting("demo")
        self.data_choice()
        if generated:
            for column, name in zip(st.columns(2, gap="xsmall"), generated, strict=False):
                with column:
                    self.setting(name)
        for name in lesson.shown["demo" in lesson.shown :]:
            self.setting(name)
        with st.expander("More settings"):
            for name in dict.fromkeys([*lesson.folded, *generated[2:]]):
                self.setting(name)
            reset = Settings(demo=self.visit.settings.demo)
            st.button(
                "Back to the defaults", on_click=self.visit.change, args=[reset], width="stretch"
            )
        st.container(key="about").text(self.data.about)

    def widget(
        self,
        make: Callable[..., Any],
        name: str,
        label: str,
        value: Any,
        apply: Callable[[Any], Settings],
        /,
        **more: Any,
    ) -> None:
        """A widget that always shows `value`, and hands a new one to `apply`."""
        scope = "" if name in ("data", "demo") else self.settings.data
        key = f"{self.page}:{scope}:{self.visit.uploads}:{name}"
        if key not in st.session_state or st.session_state[key] != value:
            st.session_state[key] = value
        make(
            label,
            key=key,
            on_change=lambda: self.visit.change(apply(st.session_state[key])),
            **more,
        )

    def choice(
        self, name: str, value: str, labels: Mapping[str, str], apply: Callable[[Any], Settings]
    ) -> None:
        label = OPTIONS[name].label
        make: Any = st.radio if name in ("demo", "view") else st.selectbox
        self.widget(make, name, label, value, apply, options=list(labels), format_func=labels.get)

    def data_choice(self) -> None:
        labels = {"": "Each lesson's own"} | {name: TITLES[name] for name in available()}
        if self.visit.upload:
            labels[UPLOAD] = f"Yours: {self.visit.upload.name}"
        self.choice(
            "data", self.visit.settings.data, labels, lambda d: self.visit.settings.with_data(d)
        )

    def setting(self, name: str) -> None:
        option, value, table = OPTIONS[name], getattr(self.settings, name), self.data.table
        features = {label: label for label in study.labels(table)}

        def apply(new: Any) -> Settings:
            stale = {"row": ["typed"], "feature": ["categories"]}.get(name, [])
            kept = self.visit.settings.without(
                HAND_MADE if name in (*study.PLANE, "all_features") else stale
            )
            if name in study.PLANE and "vertical" in lessons.lesson(self.page, kept).shown:
                y, x = study.plane_names(self.data, self.settings)  # the other axis stays as it is
                kept = replace(kept, horizontal=x, vertical=y)
            return replace(kept, **{name: getattr(DEFAULTS, name) if new is None else new})

        if not self.applies(name):
            return
        if name in study.PLANE:
            self.choice(
                name,
                study.plane_names(self.data, self.settings)[name == "horizontal"],
                features,
                apply,
            )
        elif name == "feature":
            now = workbench(self.data, self.settings)
            names = study.labels(now.table)
            self.choice(name, names[now.feature], {label: label for label in names}, apply)
        elif name == "categories":
            self.categories(apply)
        elif name == "typed":
            self.typed()
        elif option.choices:
            self.choice(name, value, option.choices, apply)
        elif option.bounds:
            if name == "noise" and value is None:
                value = GENERATED[self.settings.data]
            low, high = option.bounds
            more: dict[str, Any] = {"min_value": low, "max_value": high, "step": STEPS.get(name, 1)}
            if name.startswith("max_"):
                more |= {"value": None, "placeholder": "no limit"}
            self.widget(
                st.number_input, name, option.label, value, apply, help=option.help or None, **more
            )
        else:
            regression = name == "outcomes" and table.classes is None
            label = "Predicted against actual" if regression else option.label
            self.widget(st.toggle, name, label, value, apply)

    def applies(self, name: str) -> bool:
        table = self.data.table
        if name in ("criterion", "misclassification"):
            return table.classes is not None
        if name in study.PLANE:
            return len(table.features) > 1 and not self.settings.all_features
        if name == "test_share":
            return self.page != "limits" or self.settings.data not in GENERATED
        return name != "all_features" or len(table.features) > 2

    def categories(self, apply: Callable[[str], Settings]) -> None:
        now = workbench(self.data, self.settings)
        levels = now.table.features[now.feature].levels
        if not levels or not now.offers:
            return
        here = np.unique(now.table.X[now.rows, now.feature])
        present = here[~np.isnan(here)].astype(int).tolist()
        codes = self.settings.categories.split(".")
        self.widget(
            st.multiselect,
            f"categories:{now.feature}:{now.node}",
            OPTIONS["categories"].label,
            [code for code in present if str(code) in codes],
            lambda chosen: apply(".".join(map(str, sorted(chosen)))),
            options=present,
            format_func=levels.__getitem__,
            placeholder="Choose your own",
        )

    def typed(self) -> None:
        """A field for each feature that the tree asks about. Names go in as text, not Markdown."""
        try:
            tree, _, test = study.trained(self.data, self.settings)
        except LessonError:
            return
        row = read.followed(test, self.settings)
        with st.expander("Type values"):
            asked = dict.fromkeys(tree.feature[tree.split_nodes].tolist())
            for feature in list(asked)[:MOST_TYPED]:
                apply = partial(self.retyped, test, feature)
                self.field(f"typed:{feature}", tree.features[feature], row[feature], apply)

    def retyped(self, test: Table, feature: int, value: float | None) -> Settings:
        return read.with_typed(test, self.visit.settings, feature, value)

    def field(
        self, name: str, about: Feature, value: float, apply: Callable[[Any], Settings]
    ) -> None:
        st.text(about.label)
        shown = None if np.isnan(value) else int(value) if about.levels else float(value)
        make: Any = partial(st.number_input, value=None, format="%.15g", step=1.0)
        if levels := about.levels:
            make = partial(
                st.selectbox, options=range(len(levels)), format_func=levels.__getitem__, index=None
            )
        more = {"placeholder": "missing", "label_visibility": "collapsed"}
        self.widget(make, name, about.label, shown, apply, **more)
