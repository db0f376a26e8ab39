"""The app, with a route that looks through its memory for some bytes, and tells its CPU time."""

import base64
import gc
import sys
import time

from starlette.responses import JSONResponse
from starlette.routing import Route

from treeviz.cli import main
from treeviz.ui.routes import ROUTES


def everything():
    """Every object that can be reached, the strings that the collector leaves alone included."""
    seen, waiting = {}, gc.get_objects()
    for frame in sys._current_frames().values():
        waiting.append(frame)
    while waiting:
        if id(each := waiting.pop()) not in seen:
            seen[id(each)] = each
            waiting += gc.get_referents(each)
    return seen.values()


def holders(backwards):
    word = backwards[::-1].encode()
    spellings = [word, *(base64.b64encode(word[k:])[:-4] for k in range(3))]
    found = []
    for each in everything():
        if hasattr(type(each), "SerializeToString") and not isinstance(each, type):
            content = each.SerializePartialToString()
        elif type(each) in (str, bytes):
            content = each.encode(errors="replace") if type(each) is str else each
        else:
            continue
        if content not in spellings and any(spelling in content for spelling in spellings):
            found.append(f"{type(each).__name__}: {content[:60]}")
    return found


def probe(request):
    word = request.query_params.get("backwards")
    held = holders(word) if word else None
    if word:
        gc.collect()  # the search itself has held on to everything
    return JSONResponse({"held": held, "cpu": time.process_time()})


if __name__ == "__main__":
    gc.freeze = lambda: None
    ROUTES.append(Route("/probe", probe))
    main()
