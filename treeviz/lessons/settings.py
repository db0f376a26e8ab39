"""Everything a user can set, defined once for the widgets, the links, the caches and the CLI."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from treeviz.datasets import TITLES

UPLOAD = "upload"  # the `data` of a user's own table
MOST_DEPTH = 64

_NUMBER = r"-?\d+(\.\d+)?(e[-+]?\d{1,3})?"
_CODES = r"\d{1,6}(\.\d{1,6})*"
_PATH = r"r[yn]{0,64}"  # the root, then the answers that lead to a node
_CUT = rf"{_PATH}_\d{{1,3}}_({_NUMBER}|inf|c{_CODES})"
_VALUE = rf"\d{{1,3}}_({_NUMBER})?"


class LessonError(ValueError):
    """A lesson cannot be made from this data or these settings. The message says why."""


@dataclass(frozen=True)
class Option:
    key: str  # in links, which must keep working: never change one
    label: str
    kind: type = str
    bounds: tuple[float, float] | None = None
    choices: Mapping[str, str] | None = None
    pattern: str = r"[\s\S]*"
    help: str = ""
    about_data: bool = False  # it names a column, a row or a node, so new data resets it

    def parse(self, text: str) -> Any:
        """The value that `text` spells, or a LessonError that says what is allowed."""
        word = text.strip().lower()
        if self.kind is bool:
            if word in ("0", "1", "false", "true"):
                return word in ("1", "true")
            allowed = "0 or 1"
        elif self.bounds:
            low, high = self.bounds
            digits = r"\d{1,12}" if self.kind is int else _NUMBER
            if re.fullmatch(digits, word) and low <= float(word) <= high:
                return self.kind(word)
            allowed = f"a {'whole ' * (self.kind is int)}number from {low:,} to {high:,}"
        elif self.choices:
            if word in self.choices:
                return word
            allowed = f"one of {', '.join(self.choices)}"
        elif re.fullmatch(self.pattern, text):
            return text
        else:
            allowed = "as the app writes it in a link"
        raise LessonError(f"must be {allowed}, not “{text[:40]}”")


def _option(default: Any, key: str, label: str, kind: type = str, **more: Any) -> Any:
    return field(default=default, metadata={"option": Option(key, label, kind, **more)})


@dataclass(frozen=True)
class Settings:
    data: str = _option("", "data", "Data", choices={**TITLES, UPLOAD: "Your table"})
    size: int = _option(300, "size", "Rows", int, bounds=(10, 5000))
    noise: float | None = _option(
        None, "noise", "Noise", float, bounds=(0.0, 0.5),
        help="The share of labels that are flipped; for the sine, how far the points scatter.",
    )  # fmt: skip
    seed: int = _option(
        0, "seed", "Shuffle seed", int, bounds=(0, 999_999),
        help="Decides the generated rows, the test rows, the folds and the samples.",
    )  # fmt: skip
    horizontal: str = _option("", "x", "Horizontal feature", about_data=True)
    vertical: str = _option("", "y", "Vertical feature", about_data=True)
    all_features: bool = _option(False, "all", "Use all features", bool)
    test_share: float = _option(0.3, "test", "Test share", float, bounds=(0.05, 0.9))

    criterion: str = _option(
        "gini", "crit", "Criterion", choices={"gini": "Gini", "entropy": "Entropy"}
    )
    max_depth: int | None = _option(
        None, "depth", "max_depth", int, bounds=(0, MOST_DEPTH),
        help="The most questions on the way from the root to a leaf.",
    )  # fmt: skip
    max_leaf_nodes: int | None = _option(
        None, "leaves", "max_leaf_nodes", int, bounds=(1, 1_000_000),
        help="Growth stops at this many leaves.",
    )  # fmt: skip
    min_samples_split: int = _option(
        2, "minsplit", "min_samples_split", int, bounds=(2, 1_000_000),
        help="A leaf with fewer rows is not split.",
    )  # fmt: skip
    min_samples_leaf: int = _option(
        1, "minleaf", "min_samples_leaf", int, bounds=(1, 1_000_000),
        help="A split must leave this many rows on each side.",
    )  # fmt: skip

    outcomes: bool = _option(False, "matrix", "Confusion matrix", bool)
    spread: bool = _option(False, "spread", "Many reshuffles", bool)
    misclassification: bool = _option(False, "misclass", "Cost is misclassification", bool)

    node: str = _option("r", "node", "Node", pattern=_PATH, about_data=True)
    feature: str = _option("", "feature", "Feature to split", about_data=True)
    categories: str = _option("", "yes", "Categories that say yes", pattern=_CODES, about_data=True)
    cuts: str = _option(
        "", "cuts", "Your cuts", pattern=rf"{_CUT}(~{_CUT}){{0,99}}", about_data=True
    )
    finish: bool = _option(False, "finish", "Let the algorithm finish", bool, about_data=True)

    view: str = _option(
        "rules", "view", "Beside the tree",
        choices={
            "rules": "Rules", "node": "One node", "importance": "Feature importance",
            "faceoff": "Face-off with scikit-learn",
        },
    )  # fmt: skip
    picked: str = _option("r", "pick", "Node", pattern=_PATH, about_data=True)
    row: int = _option(1, "row", "Test row to follow", int, bounds=(1, 200_000), about_data=True)
    typed: str = _option(
        "", "typed", "Typed values", pattern=rf"{_VALUE}(~{_VALUE})*", about_data=True
    )

    demo: str = _option(
        "instability", "demo", "Demonstration",
        choices={
            "instability": "Instability", "row": "One row", "xor": "XOR", "diagonal": "Diagonal",
            "units": "Units", "extrapolation": "Extrapolation",
        },
    )  # fmt: skip

    @classmethod
    def from_link(cls, query: Mapping[str, str]) -> tuple["Settings", list[str]]:
        """The settings in a link's query, and a notice for each part that is wrong."""
        names = {option.key: name for name, option in OPTIONS.items()}
        values, notices = {}, []
        for key, text in query.items():
            if (name := names.get(key.lower())) is None:
                notices.append(f"The link has an unknown setting, “{key[:40]}”, which was ignored.")
                continue
            try:
                values[name] = OPTIONS[name].parse(text)
            except LessonError as error:
                notices.append(f"In the link, {key} {error}. The default is used.")
        return cls(**values), notices

    @classmethod
    def checked(cls, **values: Any) -> "Settings":
        """Settings from Python values or their spellings; a LessonError names any wrong one."""
        for name, value in values.items():
            if name not in OPTIONS:
                raise LessonError(f"There is no setting “{name}”.")
            try:
                values[name] = None if value is None else OPTIONS[name].parse(str(value))
            except LessonError as error:
                raise LessonError(f"{name} {error}.") from None
        return cls(**{name: value for name, value in values.items() if value is not None})

    def changed(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value != vars(DEFAULTS)[name]}

    def to_link(self) -> dict[str, str]:
        """The query of a link. It never holds a name or a value from the user's own table."""
        public = self.with_data(UPLOAD) if self.data == UPLOAD else self
        return {
            OPTIONS[name].key: "1" if value is True else str(value)
            for name, value in public.changed().items()
        }

    def without(self, names: Iterable[str]) -> "Settings":
        return replace(self, **{name: getattr(DEFAULTS, name) for name in names})

    def with_data(self, data: str) -> "Settings":
        stale = (name for name, option in OPTIONS.items() if option.about_data)
        return replace(self.without(stale), data=data)


OPTIONS: dict[str, Option] = {item.name: item.metadata["option"] for item in fields(Settings)}
DEFAULTS = Settings()
