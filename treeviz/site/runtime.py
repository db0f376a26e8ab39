"""The libraries of a site: fetched once by npm and pip, checked, and kept in a cache."""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

MOST_SECONDS = 600
NPM_PACK = "pack --ignore-scripts --fetch-retries=0 --loglevel=error"


@dataclass(frozen=True)
class Download:
    title: str
    file: str
    sha256: str
    client: str
    arguments: str  # that make the client put the file in the current folder


# The wheel must be for the Python and the platform that this Pyodide was built as.
PYODIDE = Download(
    "Pyodide 314.0.8",
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "npm",
    f"{NPM_PACK} pyodide@314.0.8",
)
NUMPY = Download(
    "NumPy 2.6.0",
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "pip",
    "download numpy==2.6.0 --platform=pyemscripten_2026_0_wasm32 --python-version=3.14 "
    "--only-binary=:all: --no-deps --no-input --retries=1 --timeout=20",
)
# The full build, which Python's plotly holds, takes four times as long to start.
PLOTLY = Download(
    "plotly.js 4.2.0",
    "plotly.js-basic-dist-min-4.2.0.tgz",
    "58567c92c45bea6c7813c9b43defa118baec278f7abba56ab5d67e6be81b672c",
    "npm",
    f"{NPM_PACK} plotly.js-basic-dist-min@4.2.0",
)
DOWNLOADS = PYODIDE, NUMPY, PLOTLY


def fetched(download: Download, tell: Callable[[str], object] = lambda line: None) -> Path:
    """The file in the cache. One that is missing or damaged is fetched first."""
    kept = user_cache_path("treeviz", appauthor=False, ensure_exists=True) / download.file
    if not _is_right(kept, download):
        command = [*_client(download.client), *download.arguments.split()]
        tell(f"Fetching {download.title} with {download.client}, once, into {kept.parent}")
        with TemporaryDirectory(dir=kept.parent) as folder:
            _run(command, download, folder)
            if not _is_right(draft := Path(folder, download.file), download):
                raise OSError(f"{download.title} came with the wrong checksum, and was not used.")
            draft.replace(kept)
    return kept


def _is_right(file: Path, download: Download) -> bool:
    return file.is_file() and sha256(file.read_bytes()).hexdigest() == download.sha256


def _client(name: str) -> list[str]:
    if name == "pip":
        return [sys.executable, "-m", "pip"]
    # The `site` extra puts npm beside this Python, which need not be on the PATH.
    path = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    if not (found := shutil.which(name, path=path)):
        raise OSError(
            "Building a site needs npm, to fetch its libraries once. Install Node.js, or run "
            "pip install '.[site]' in treeviz's folder."
        )
    return [found]


def _run(command: list[str], download: Download, folder: str) -> None:
    try:
        subprocess.run(command, cwd=folder, capture_output=True, timeout=MOST_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        said = (getattr(error, "stderr", None) or b"nothing").decode(errors="replace")
        raise OSError(
            f"{download.title} could not be fetched. Is this computer offline? The first site "
            f"needs a connection, and later ones need none. {download.client} said: "
            f"{said.strip().splitlines()[0][:200]}"
        ) from None
