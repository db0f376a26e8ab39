"""An Option is one thing that a user can set, and Settings are the values that they have set."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, Literal, TypeVar, cast

from treeviz.datasets import Dataset

T = TypeVar("T")
Changes = Mapping["Option[Any]", Any]


class LessonError(ValueError):
    """A lesson cannot be made from this data or these settings. The message says why."""


@dataclass(frozen=True)
class Control:
    """A field or a button as plain data, which each host draws in its own way."""

    name: str  # its option's name; where an option has several controls, "name:part"
    label: str
    kind: Literal["menu", "radio", "several", "switch", "number", "text", "button"]
    value: Any = None
    choices: Mapping[str, str] = field(default_factory=dict)  # values and their labels
    bounds: tuple[float, float, float] | None = None  # least, most and step
    blank: str = ""  # what it means to leave it empty, if it may be
    help: str = ""
    fold: str = ""  # the heading under which it is folded away
    narrow: bool = False  # whether it can share a line


@dataclass(frozen=True, eq=False)
class Option(Generic[T]):
    """Options of one name are one setting, so a lesson can give its copy another default."""

    name: str  # in Python and on the command line
    key: str  # in links, which must keep working: never change one
    label: str
    default: T
    _: KW_ONLY
    help: str = ""
    follows: tuple["Option[Any]", ...] = ()  # a change to any of these clears it
    applies: Callable[[Dataset, "Settings"], bool] = lambda data, settings: True

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Option) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    def parse(self, text: str) -> T:
        """The value that `text` spells, or a LessonError that says what is allowed."""
        raise NotImplementedError

    def spell(self, value: T) -> str:
        return str(value)

    def controls(self, data: Dataset, settings: "Settings") -> list[Control]:
        """None, for an option that is set by clicks in a picture."""
        return []

    def entered(self, data: Dataset, settings: "Settings", part: str, value: Any) -> Changes:
        """What it changes when one of its controls is given a value."""
        try:
            return {self: self.parse(self.spell(value))}
        except LessonError as error:
            raise LessonError(f"{self.label} {error}") from None


def must_be(allowed: str, text: str) -> LessonError:
    return LessonError(f"must be {allowed}, not “{text[:40]}”")


@dataclass(frozen=True)
class Settings:
    """Values by option: `settings[SEED]`. An option that was not set has its default."""

    values: Changes = field(default_factory=dict)

    def __getitem__(self, option: Option[T]) -> T:
        return cast(T, self.values.get(option, option.default))

    def __hash__(self) -> int:
        return hash(frozenset(self.values.items()))

    def changed(self, changes: Changes) -> "Settings":
        """With these values, and without whatever they leave meaningless."""
        new = {option for option, value in changes.items() if value != self[option]}
        kept = {
            option: value
            for option, value in self.values.items()
            if option not in changes and not new.intersection(option.follows)
        }
        return Settings(kept | {o: value for o, value in changes.items() if value != o.default})

    def only(self, options: Iterable[Option[Any]]) -> "Settings":
        return Settings({o: self.values[o] for o in options if o in self.values})

    def without(self, options: Iterable[Option[Any]]) -> "Settings":
        gone = set(options)
        return self.only(option for option in self.values if option not in gone)
