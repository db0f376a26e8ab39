"""Scenes of awkward tables in the real player."""

import os
import random
from contextlib import suppress
from itertools import product

from tests.lessons.test_walk import AWKWARD
from tests.scenes import VIEWS, build
from treeviz.lessons.common.settings import LessonError
from treeviz.player import page

SCENES = int(os.environ.get("WALK_STEPS", "30"))
PLAY = """async (json) => {
    const scene = JSON.parse(json), faults = [];
    player.load(scene, { notch: 0 }, false);
    await new Promise(done => requestAnimationFrame(done));
    for (const notch of [scene.captions.length - 1, 0]) {
        player.seek(notch);
        const caption = document.querySelector("[role=status]").textContent;
        if (caption !== scene.captions[notch].join(" ")) faults.push(`stale: ${caption}`);
        for (const plot of document.querySelectorAll(".tv-plot")) {
            const marks = [...plot.querySelectorAll(".tv-marks :is(path, text)")];
            if (!marks.some(mark => mark.getBBox().width)) faults.push(`blank: ${plot.ariaLabel}`);
        }
    }
    return faults;
}"""


def test_no_chart_is_blank_and_no_caption_stale(visit, tmp_path):
    html = page(build("grow")).replace("const player = new Player", "window.player = new Player")
    (tmp_path / "player.html").write_text(html, "utf-8")
    tab = visit((tmp_path / "player.html").as_uri()).page
    cases, faults = list(product(AWKWARD, VIEWS)), {}
    for kind, (name, settings) in random.Random(0).sample(cases, min(SCENES, len(cases))):
        with suppress(LessonError):
            json = build(name, AWKWARD[kind], **settings).to_json()
            faults[f"{kind}, {name}, {settings}"] = tab.evaluate(PLAY, json)
    assert len(faults) > 20
    assert {case: found for case, found in faults.items() if found} == {}
