"""The site's Python side: it tells a Visit what the page sent, and answers with what to draw."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from treeviz.cart.checkpoints import now_and_then, watching
from treeviz.visit import Visit

Message = dict[str, Any]  # as main.js sends them


class Overtaken(Exception):
    """The page has something newer to ask."""


def reply(visit: Visit, messages: str, is_wanted: Callable[[], bool]) -> str | None:
    """JSON for JSON. Every message is acted on, but a picture that nobody waits for is given up."""

    def look() -> None:
        if not is_wanted():
            raise Overtaken

    for message in json.loads(messages):
        hear(visit, message)
    with suppress(Overtaken), watching(now_and_then(look)):
        return json.dumps(answer(visit))
    return None


def hear(visit: Visit, message: Message) -> None:
    match message:
        case {"open": link, "memo": memo}:
            visit.open(link)
            if memo:
                visit.recall(memo)
        case {"go": page}:
            visit.go(page)
        case {"change": name, "value": value}:
            visit.change(name, value)
        case _:
            visit.hear(message)


def answer(visit: Visit) -> dict[str, Any]:
    return {
        "view": asdict(visit.view()),
        # As pairs, since JavaScript would sort choices that look like numbers.
        "controls": [
            asdict(each) | {"choices": [*each.choices.items()]} for each in visit.controls()
        ],
        "about": visit.data.about if visit.data else "",
        "notices": visit.notices,
        "link": visit.link,
        "memo": visit.memo(),
    }
