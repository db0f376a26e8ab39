"""The player's files, and the self-contained HTML page that holds them with a Scene."""

import base64
import gzip
import html
import re
from functools import cache
from importlib.resources import files

from treeviz.player.scene import Scene

MODULES = ("look", "cards", "traces", "deck", "chart", "notes", "frame", "keys", "player")


def script(start: str) -> str:
    """The player and the code that starts it, as one module: joining the files is the build."""
    parts = [files(__package__).joinpath(f"{name}.js").read_text("utf-8") for name in MODULES]
    return re.sub(r"^import .*\n", "", "\n".join([*parts, start]), flags=re.MULTILINE)


@cache
def stylesheet() -> str:
    return files(__package__).joinpath("player.css").read_text("utf-8")


@cache
def plotly_gzip() -> bytes:
    library = files("plotly").joinpath("package_data/plotly.min.js").read_bytes()
    return gzip.compress(library, compresslevel=4, mtime=0)


def page(scene: Scene, notch: int | None = None) -> str:
    """One HTML file that plays the Scene with no server and no network."""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{html.escape(scene.title)} · treeviz</title>
<style>{stylesheet()}</style>
<body class="tv-page">
<main></main>
<script type="application/json" id="scene">{scene.to_json()}</script>
<script type="text/plain" id="plotly">{base64.b64encode(plotly_gzip()).decode()}</script>
<script type="module">
{script(f"playPage({scene.slider.start if notch is None else notch});")}
</script>
</body>
</html>
"""
