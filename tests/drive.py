"""Start the app and drive it in Chromium. The benchmarks use this too."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import expect, sync_playwright

from treeviz.figures.theme import PALETTE
from treeviz.lessons.menu import menu

ROOT = Path(__file__).parents[1]
SCRIPTS = Path(sys.executable).parent
# This list replaces Playwright's, so it repeats those that call out or hold back a page.
UNWANTED = (
    "OptimizationHints,NetworkTimeServiceQuerying,MediaRouter,PreconnectToSearch,AimEnabled,"
    "PaintHolding,SuppressFullscreenFromUnfocusedView,"
    # The address bar's menu is a page of its own, which costs each window a second of CPU.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI"
)
QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-quic"),
    f"--disable-features={UNWANTED}",
]
ALL_DRAWN = "layers => layers.map(layer => layer.innerHTML).join()"

expect.set_options(timeout=30_000)


def rgb(color):
    """A colour of the light palette, as the browser writes it."""
    return f"rgb{tuple(bytes.fromhex(PALETTE[color].light[1:]))}"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def server(*command, port=None, cwd=ROOT, health="/_stcore/health", env=()):
    """Run `treeviz`, or a command with "{port}" in it. Yields the process, with `.url`."""
    port = port or free_port()
    command = command or (SCRIPTS / "treeviz", "--port", "{port}")
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(
            [str(part).replace("{port}", str(port)) for part in command],
            cwd=cwd,
            env=os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"} | dict(env),
            stdout=log,
            stderr=log,
        )
        process.url = f"http://127.0.0.1:{port}"
        process.log = lambda: os.pread(log.fileno(), 1 << 20, 0).decode()
        try:
            for _ in range(3000):
                assert process.poll() is None, process.log()
                try:
                    build_opener(ProxyHandler({})).open(process.url + health, timeout=5).close()
                    break
                except OSError:
                    time.sleep(0.02)
            yield process
        finally:
            process.kill()
            process.wait()


@contextmanager
def published(*options):
    """Build a site, and serve it under a sub-path. Yields the process, with `.url`, `.folder`."""
    with tempfile.TemporaryDirectory() as root:
        folder = Path(root, "course", "trees")
        subprocess.run([SCRIPTS / "treeviz", "site", folder, *options], check=True)
        with static_server(root) as process:
            process.url, process.folder = f"{process.url}/course/trees", folder
            yield process


def static_server(folder):
    """Python's own file server, which sends no special header and compresses nothing."""
    command = "-m", "http.server", "--bind", "127.0.0.1", "--directory", folder, "{port}"
    return server(sys.executable, *command, health="/")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        found = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=found, args=QUIET)
        yield browser
        browser.close()


class Visitor:
    """A fresh browser profile. `problems` gathers console errors and outside requests."""

    def __init__(self, browser, width=1366, height=768, **options):
        options = {"reduced_motion": "reduce"} | options  # so that a step is painted at once
        self.context = browser.new_context(viewport={"width": width, "height": height}, **options)
        self.page = page = self.context.new_page()
        self.problems, self.folder = [], tempfile.TemporaryDirectory()
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self._console)
        page.on("request", self._request)
        self.caption = page.locator(".tv [role=status]")
        self.slider = page.locator(".tv input[type=range]")

    def _console(self, message):
        # Opened at /overfit, Streamlit first looks for its server under that path, then at /.
        probe = "/_stcore/" in message.location["url"] and "404" in message.text
        # A site tells its Python to give up by withdrawing the address that it watches.
        ticket = message.location["url"].startswith("blob:") and "NOT_FOUND" in message.text
        if message.type == "error" and not (probe or ticket):
            self.problems.append(message.text)

    def _request(self, request):
        url = urlsplit(request.url)
        if url.scheme not in ("file", "data", "blob") and url.hostname != "127.0.0.1":
            self.problems.append(f"outside request: {request.url}")

    def open(self, url):
        self.page.goto(url)
        return self.settle()

    def settle(self):
        """Wait until the server has answered and the pictures are drawn."""
        self.page.wait_for_selector(".tv[aria-busy=false]", timeout=120_000)
        running = "[data-test-script-state]:not([data-test-script-state=notRunning])"
        self.page.wait_for_selector(running, state="detached", timeout=120_000)
        self.page.wait_for_selector(".site-stale", state="detached", timeout=120_000)
        self.frames()
        return self

    def answered(self):
        """On a static site, wait until its Python has started and has answered everything."""
        self.page.wait_for_selector("[data-python=idle]", timeout=120_000)
        return self.settle()

    def frames(self):
        self.page.evaluate(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.frames()

    def panel(self, name):
        return self.page.locator(f"[data-panel={name}]")

    def drawn(self, name):
        """The SVG of a panel's traces."""
        return self.panel(name).locator(".tv-marks").evaluate_all(ALL_DRAWN)

    def labels(self, name):
        """The text drawn in a panel, with the lines of each label joined by spaces."""
        return (
            self.panel(name)
            .locator(".textpoint text")
            .evaluate_all(
                """texts => texts.map(text => text.querySelector(".line")
                ? [...text.querySelectorAll(".line")].map(line => line.textContent).join(" ")
                : text.textContent).map(words => words.replaceAll("\\u200b", ""))"""
            )
        )

    def spot(self, name, x, y):
        """Where a point of a panel's data lies on the screen."""
        return (
            self.panel(name)
            .locator(".tv-plot")
            .evaluate(
                """(plot, [x, y]) => {
                const {xaxis, yaxis} = plot._fullLayout, {left, top} = plot.getBoundingClientRect();
                return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)];
            }""",
                [x, y],
            )
        )

    def label_spot(self, name, words):
        box = self.panel(name).locator(".textpoint text", has_text=words).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    @contextmanager
    def holding_slider(self):
        """Keep the mouse button down on the slider. Yields a function that drags it to a share."""
        box = self.slider.bounding_box()
        now, last = int(self.slider.input_value()), int(self.slider.get_attribute("max"))

        def drag(share):
            x = box["x"] + 8 + share * (box["width"] - 16)
            self.page.mouse.move(x, box["y"] + box["height"] / 2, steps=3)
            self.frames()

        drag(now / max(last, 1))
        self.page.mouse.down()
        yield drag
        self.page.mouse.up()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option).first.click()

    def type(self, label, value):
        field = self.page.get_by_role("spinbutton", name=label)
        field.fill(str(value))
        field.press("Enter")

    def go(self, title):
        """Choose a page from the menu, opening its group if it is in one."""
        (group,) = menu([title.lower()])
        if self.page.locator("body.site").count():
            link = self.page.locator(f"nav [data-page={title.lower()}]")
            if not link.is_visible():
                self.page.get_by_text(group, exact=True).click()
            return link.click()
        if group:
            self.page.get_by_role("button", name=group).click()
        self.page.get_by_role("menuitem" if group else "link", name=title, exact=True).click()

    def upload(self, name, content):
        """Choose a file on the Data page, and return the time at which it was chosen."""
        self.go("Data")
        field = self.page.locator("input[type=file]")
        field.wait_for(state="attached")
        path = Path(self.folder.name) / name
        path.write_bytes(content)
        start = time.perf_counter()
        field.set_input_files(path)
        return start

    def download(self, name):
        """The file that a button or a link saves."""
        control = self.page.get_by_role("button", name=name).or_(
            self.page.get_by_role("link", name=name)
        )
        with self.page.expect_download() as download:
            control.click()
        path = Path(self.folder.name) / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def close(self):
        self.context.close()
        self.folder.cleanup()
