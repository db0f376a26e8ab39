"""A class at once: 60 visitors on loopback, each changing a setting every five seconds.

The visitors speak Streamlit's protocol, since 60 browsers would measure this machine and not the
server. Each first fetches the files that a real browser fetched. Half of the changes are to a
seed that no one else has, so no cache can answer them. The run is repeated while a real browser
works on a table at the size limit.
"""

import asyncio
import json
import random
import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import numpy as np
import websockets
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks import tables
from tests.drive import Visitor, chromium, server
from tests.scenes import ON_DATA, visiting

LESSONS = [page for page in ON_DATA if page != "worked"]  # which has no number to change
VISITORS, ARRIVAL, PAUSE = 60, 10, 5
SECONDS = int(sys.argv[1]) if sys.argv[1:] and __name__ == "__main__" else 120


class Student:
    def __init__(self, number, socket):
        self.socket, self.lesson = socket, LESSONS[number % len(LESSONS)]
        self.widgets, self.query, self.scene = {}, "", None

    async def rerun(self, label=None, value=None):
        """Send a change, and wait until the page is whole."""
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.query_string = self.lesson.replace("grow", ""), self.query
        if label:
            state.widget_states.widgets.add(id=self.widgets[label], double_value=value)
        await self.socket.send(message.SerializeToString())
        while True:
            answer = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), 120))
            element = answer.delta.new_element
            kind = element.WhichOneof("type")
            if kind == "exception":
                raise RuntimeError(f"an error on {self.lesson}?{self.query}")
            if kind == "number_input":
                self.widgets[element.number_input.label] = element.number_input.id
            if kind == "bidi_component":
                (sent,) = json.loads(element.bidi_component.json)
                self.query, self.scene = sent["link"], sent["view"]["scene"]
            if answer.WhichOneof("type") == "script_finished":
                return


async def fetch(address, path):
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    headers = f"Host: {address.netloc}\r\nAccept-Encoding: gzip\r\nConnection: close"
    writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
    assert (await reader.read()).startswith(b"HTTP/1.1 200"), path
    writer.close()


async def attend(number, url, files, waits):
    rng, address = random.Random(number), urlsplit(url)
    await asyncio.sleep(ARRIVAL * number / VISITORS)
    start = time.perf_counter()
    for path in files:
        await fetch(address, path)
    stream = f"ws://{address.netloc}/_stcore/stream"
    async with websockets.connect(stream, max_size=None, proxy=None, open_timeout=120) as socket:
        student, mine = Student(number, socket), {}
        await student.rerun()
        waits["open"].append(time.perf_counter() - start)
        await asyncio.sleep(rng.uniform(0, PAUSE))
        for turn in range(SECONDS // PAUSE):
            if "Shuffle seed" in student.widgets and turn % 2:
                label, key, value = "Shuffle seed", "seed", 1000 * number + turn
            else:
                label, key, value = "min_samples_leaf", "minleaf", rng.randint(2, 20)
            start, mine[key] = time.perf_counter(), str(value)
            await student.rerun(label, value)
            waits["change"].append(time.perf_counter() - start)
            assert dict(parse_qsl(student.query)).items() >= mine.items(), (student.query, mine)
            await asyncio.sleep(start + PAUSE - time.perf_counter())
    return student.lesson, mine, student.scene


def work_on_upload(url, content, done, waits):
    with chromium() as browser:
        visitor = Visitor(browser).open(url)
        start = visitor.upload("limit.csv", content)
        expect(visitor.page).to_have_url(re.compile("data=upload"), timeout=300_000)
        waits["upload"].append(("read", time.perf_counter() - start))
        for title in ["Overfit", "Grow", "Read", "Split", "Prune"]:
            if not done.is_set():
                start = time.perf_counter()
                visitor.go(title)
                expect(visitor.page.locator(".tv-title")).to_have_text(title, timeout=300_000)
                waits["upload"].append((title, time.perf_counter() - start))


def megabytes(process, kind="VmRSS"):
    return (
        int(re.search(rf"{kind}:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])
        // 1000
    )


async def run_class(files, upload):
    waits, memory, done = {"open": [], "change": [], "upload": []}, [], asyncio.Event()
    with server() as process:

        async def watch():
            while not done.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(done.wait(), 20)
                memory.append(megabytes(process))

        others = [asyncio.create_task(watch())]
        if upload:
            others.append(
                asyncio.create_task(
                    asyncio.to_thread(work_on_upload, process.url, upload, done, waits)
                )
            )
        ends = await asyncio.gather(
            *(attend(n, process.url, files, waits) for n in range(VISITORS))
        )
        done.set()
        await asyncio.gather(*others)
        assert "Traceback" not in process.log(), process.log()
        peak = megabytes(process, "VmHWM")

    for lesson, query, shown in ends:  # each saw the Scene of their own settings
        assert shown == visiting(f"/{lesson}?{urlencode(query)}").view().scene, (lesson, query)
    changes = np.array(waits["change"])
    quantiles = " / ".join(f"{wait:.2f}" for wait in np.quantile(changes, [0.5, 0.95, 1]))
    print(
        f"| {'with' if upload else 'no'} upload | {len(changes):,} | "
        f"{np.mean(changes <= 1):.1%} | {quantiles} s "
        f"| {np.median(waits['open']):.1f} / {max(waits['open']):.1f} s "
        f"| {', '.join(map(str, memory))} | {peak} |"
    )
    if upload:
        print(
            "\nThe uploader waited:",
            ", ".join(f"{what} {wait:.0f} s" for what, wait in waits["upload"]),
        )


def main():
    with server() as process, chromium() as browser:
        visitor, files = Visitor(browser), []
        visitor.page.on("response", lambda response: files.append(urlsplit(response.url)))
        visitor.open(process.url)
    files = [file.path for file in files if file.scheme == "http"]
    print(
        "\n| class | changes | within 1 s | median / 95% / worst | opening, median / worst "
        "| MB every 20 s | peak MB |\n|---|--:|--:|--:|--:|--:|--:|"
    )
    asyncio.run(run_class(files, None))
    asyncio.run(run_class(files, tables.at_the_limit().to_csv(index=False).encode()))


if __name__ == "__main__":
    main()
