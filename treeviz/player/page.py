"""The player's files, and the self-contained HTML page that holds them with a Scene."""

import base64
import gzip
import html
import re
from functools import cache
from importlib.resources import files

from treeviz.player.scene import Scene

MODULES = (
    "look", "internals", "cards", "motion", "traces", "stamp", "plotted", "labels", "poster",
    "printing", "saving", "pointer", "chart", "notes", "pen", "blocks", "working", "asides",
    "enlarger", "frame", "parts", "keys", "player", "address", "kept", "live", "saved",
)  # fmt: skip
STYLES = (
    "player", "buttons", "panels", "notes", "controls", "words", "phone", "markup",
    "practice", "practice-answer", "practice-phone", "parts", "parts-phone", "slides", "pen",
)  # fmt: skip


def script(*more: str) -> str:
    """The player and the code that starts it, as one module: joining the files is the build."""
    parts = [files(__package__).joinpath(f"{name}.js").read_text("utf-8") for name in MODULES]
    return re.sub(r"^import .*\n", "", "\n".join([*parts, *more]), flags=re.MULTILINE)


@cache
def stylesheet() -> str:
    return "".join(files(__package__).joinpath(f"{name}.css").read_text("utf-8") for name in STYLES)


def markup_style() -> str:
    """For tables and formulas inside an element of class `tv-markup`, in the player or on paper."""
    return files(__package__).joinpath("markup.css").read_text("utf-8")


@cache
def plotly_gzip() -> bytes:
    library = files("plotly").joinpath("package_data/plotly.min.js").read_bytes()
    return gzip.compress(library, compresslevel=4, mtime=0)


def page(scene: Scene | None = None, notch: int = 0) -> str:
    """One HTML file that plays a Scene with no server and no network.

    A live player downloads by filling in the page of no Scene.
    """
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{f"{html.escape(scene.title)} · " if scene else ""}treeviz</title>
<style>{stylesheet()}</style>
<body class="tv-page">
<main></main>
<script type="application/json" id="scene">{scene.to_json() if scene else ""}</script>
<script type="application/json" id="position">{{"notch":{notch}}}</script>
<script type="text/plain" id="plotly">{base64.b64encode(plotly_gzip()).decode()}</script>
<script type="module">
{script("playPage();")}
</script>
</body>
</html>
"""
