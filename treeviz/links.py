"""Settings as the query of a link, and back."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from treeviz.lessons import LESSONS, OPTIONS
from treeviz.lessons.common.data import DATA, UPLOAD
from treeviz.lessons.common.lesson import Lesson
from treeviz.lessons.common.settings import LessonError, Option, Settings

POSITION = "stop", "at", "zoom", "present"  # the player reads and writes these itself

KEYS = {option.key: option for option in OPTIONS.values()}

# These choose among a lesson's own material, such as Practice's exercises.
OF_ONE_LESSON = set(OPTIONS.values()).difference(*(each.options for each in LESSONS if each.data))

Keys = Mapping[str, Option[Any]]


def from_query(query: str, keys: Keys = KEYS) -> tuple[Settings, list[str]]:
    """The settings in a query, and a notice for each part that is wrong."""
    values, notices = {}, []
    for key, text in parse_qsl(query, keep_blank_values=True):
        if option := keys.get(key.lower()):
            try:
                values[option] = option.parse(text)
            except LessonError as error:
                notices.append(f"In the link, {key} {error}. The default is used.")
        elif key.lower() not in POSITION:
            notices.append(f"The link has an unknown setting, “{key[:40]}”, which was ignored.")
    return Settings(values), notices


def to_query(settings: Settings, keys: Keys = KEYS) -> str:
    given = (option for option in keys.values() if option in settings.values)
    return urlencode([(option.key, option.spell(settings[option])) for option in given])


def linked(lesson: Lesson, settings: Settings) -> Settings:
    """What a link to this lesson holds."""
    return public(settings).without(OF_ONE_LESSON.difference(lesson.options))


def public(settings: Settings) -> Settings:
    """What a link may hold: never a name or a value from the user's own table."""
    if settings[DATA] != UPLOAD:
        return settings
    return settings.without(option for option in settings.values if DATA in option.follows)
