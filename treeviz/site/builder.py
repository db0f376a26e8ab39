"""The files of a site."""

import io
import json
import tarfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo
from zlib import crc32

from treeviz import player
from treeviz.datasets import Dataset, available, built_in
from treeviz.links import POSITION
from treeviz.site import pages, runtime, tables

HERE = Path(__file__).parent
PACKAGE = HERE.parent
NOT_IN_BROWSER = "ui/", "datasets/reader/", "data/"  # the first two need pandas
MODULES = "places", "python", "ready", "inputs", "shell", "main"
STYLES = "site", "bar", "settings", "phone"
# Every host knows .js for a script, and not all know .mjs.
PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
}


def contents(own: dict[str, Dataset], pyodide: Path, numpy: Path, plotly: Path) -> dict[str, bytes]:
    """Every file by its path, given the teacher's tables and the downloads."""
    python = dict(_pyodide(pyodide)) | {
        "numpy.zip": _zipped(dict(_numpy(numpy))),
        "treeviz.zip": _zipped(dict(_treeviz()) | tables.packed(own)),
        "worker.js": (HERE / "worker.js").read_bytes(),
    }
    assets = {f"python/{name}": content for name, content in python.items()} | {
        "plotly.js": _from_npm(plotly)["plotly-basic.min.js"],
        "site.css": _stylesheet().encode(),
        "icon.svg": (PACKAGE / "ui/icon.svg").read_bytes(),
        "empty-lesson.html": player.page().encode(),
        "credits.txt": _credits().encode(),
    }
    addresses = {name: _address(name, content) for name, content in assets.items()}
    facts = {"assets": addresses, "python": _for_the_worker(python), "position": POSITION}
    assets["site.js"] = _script(facts).encode()
    addresses["site.js"] = _address("site.js", assets["site.js"])
    html = {path: page.encode() for path, page in pages.all_pages(own, addresses)}
    return html | {f"{pages.ASSETS}/{name}": content for name, content in assets.items()}


def _address(name: str, content: bytes) -> str:
    """An address that changes with its file, so that no browser keeps parts of an older site."""
    return f"{name}?{crc32(content):x}"


def _for_the_worker(python: Mapping[str, bytes]) -> dict[str, object]:
    """Scripts have no size to check, since hosts may rewrite their line ends."""
    urls = {name: f"./{_address(name, content)}" for name, content in python.items()}
    scripts = {name: url for name, url in urls.items() if name.endswith(".js")}
    sized = {n: {"url": url, "size": len(python[n])} for n, url in urls.items() if n not in scripts}
    return {"scripts": scripts, "files": sized}


def _script(facts: Mapping[str, object]) -> str:
    """No module, since a browser refuses those in a page that was opened from the disk."""
    module = player.script(
        *(_text(f"{name}.js") for name in MODULES), f"new Site({json.dumps(facts)});"
    )
    return '"use strict";\n{' + module.replace("\nexport ", "\n") + "}\n"


def _stylesheet() -> str:
    own = (_text(f"{name}.css") for name in STYLES)
    return "".join([player.stylesheet(), pages.colors(), *own])


def _from_npm(archive: Path) -> dict[str, bytes]:
    with tarfile.open(archive) as package:
        members = ((each.name, package.extractfile(each)) for each in package)
        return {name.removeprefix("package/"): file.read() for name, file in members if file}


def _pyodide(archive: Path) -> Iterator[tuple[str, bytes]]:
    package = _from_npm(archive)
    for theirs, ours in PYODIDE_FILES.items():
        yield ours, package[theirs]
    lock = json.loads(package["pyodide-lock.json"])
    yield "pyodide-lock.json", json.dumps(lock | {"packages": {}}).encode()


def _numpy(wheel: Path) -> Iterator[tuple[str, bytes]]:
    """Without the tests, the type hints and the headers, which are half of it."""
    with ZipFile(wheel) as package:
        for name in package.namelist():
            if ".dist-info/" in name or (name.endswith((".py", ".so")) and "/tests/" not in name):
                yield name, package.read(name)


def _treeviz() -> Iterator[tuple[str, bytes]]:
    for file in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.css")]):
        if not (name := file.relative_to(PACKAGE).as_posix()).startswith(NOT_IN_BROWSER):
            yield f"treeviz/{name}", file.read_bytes()
    for name in available():  # by name, since users keep their own tables in that folder
        if (file := built_in.folder() / f"{name}.csv").exists() and name in built_in.ABOUT:
            yield f"treeviz/data/{file.name}", file.read_bytes()


def _zipped(entries: Mapping[str, bytes]) -> bytes:
    """With no dates in it, so that the same files give the same bytes."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in entries.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return packed.getvalue()


def _credits() -> str:
    data = (
        f"{built_in.TITLES[n]}: {built_in.ABOUT[n]}" for n in available() if n in built_in.ABOUT
    )
    return "\n".join(
        [
            "This site was made with treeviz. It includes:\n",
            f"{runtime.PYODIDE.title}, under the Mozilla Public License 2.0. Its source is at "
            "https://github.com/pyodide/pyodide. It holds CPython, under the PSF License.",
            f"{runtime.NUMPY.title}, under the BSD licences that are inside python/numpy.zip.",
            f"{runtime.PLOTLY.title}, under the MIT License.\n",
            *data,
            "",
        ]
    )


def _text(name: str) -> str:
    return (HERE / name).read_text("utf-8")
