"""Saving a panel's picture, and reading or measuring the SVG of a tree."""

import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd

import treeviz

SVG = "{http://www.w3.org/2000/svg}"
NAMES = [
    "W" * 70,
    "How satisfied were you with the service that you received on your most recent visit to us?",
    "患者の年齢と血圧の測定値の平均と標準偏差",
    "Широта ЖЩЮ местоположения",
    "متوسط الدخل السنوي",
    "<b>R&amp;D</b>\x01\"'",
]
CLASSES = ["</svg>", "مرحبا", "Ελλάδα ΜΩ", "🐧🐧🐧", "two\nlines", "MMMMMMMMMMMMMMMMMMMMMMMM"]

# Text that leaves its box or the picture, and boxes or words that overlap.
FAULTS = """svg => {
    const box = (node) => node.getBoundingClientRect(), faults = [];
    const holds = (a, b) =>
        a.left <= b.left && b.right <= a.right && a.top <= b.top && b.bottom <= a.bottom;
    const things = [];
    for (const node of svg.querySelectorAll("text, g > rect")) {
        const own = node.parentNode.firstElementChild;
        const inside = own !== node && own.tagName === "rect";
        if (!holds(box(inside ? own : svg), box(node))) faults.push(node.outerHTML);
        if (!inside) things.push([box(node), node.outerHTML]);
    }
    things.forEach(([a, name], i) => things.slice(i + 1).forEach(([b, other]) => {
        if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
            faults.push(name + other);
    }));
    return faults;
}"""


def fitted(name, **settings):
    data = treeviz.load(name)
    return treeviz.fit(data.X, data.y, **settings)


def awkward():
    """X and y, with long, foreign and dangerous names."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(60, len(NAMES))).round(2), columns=NAMES)
    X["town"] = rng.choice([f"Saint-Étienne-sur-Mer {k}" for k in range(12)], 60)
    return X, rng.choice(CLASSES, 60)


def boxes(svg):
    """For each node, from the top left: its rectangle's attributes, and its lines of text."""
    groups = ElementTree.fromstring(svg).iter(f"{SVG}g")
    found = [
        (group[0].attrib, [line.text for line in group.iter(f"{SVG}text")])
        for group in groups
        if group[0].tag == f"{SVG}rect"
    ]
    return sorted(found, key=lambda box: (float(box[0]["y"]), float(box[0]["x"])))


def bars(svg):
    """For each node, from the top left: the fill of each part of its bar, and that part's share."""
    groups = [g for g in ElementTree.fromstring(svg).iter(f"{SVG}g") if g[0].tag == f"{SVG}rect"]
    found = []
    for group in sorted(groups, key=lambda g: (float(g[0].get("y")), float(g[0].get("x")))):
        parts = [path for path in group.iter(f"{SVG}path") if path.get("fill")]
        ends = (re.match(r"M(\S+) \S+?H(\S+)v", path.get("d")).groups() for path in parts)
        lengths = np.array([float(right) - float(left) for left, right in ends])
        shares = (lengths / (lengths.sum() or 1)).round(2).tolist()
        found.append(list(zip([path.get("fill") for path in parts], shares, strict=True)))
    return found


def labels(svg):
    return [" ".join(lines) for _, lines in boxes(svg)]


def faults(page, svg):
    page.set_content(svg)
    return page.locator("svg").evaluate(FAULTS)


def save(visitor, panel, *switches, kind="SVG"):
    """The file that a panel's menu saves, with just these switches on."""
    visitor.panel(panel).hover()
    visitor.panel(panel).get_by_role("button", name="Save").click()
    for switch in visitor.panel(panel).locator("[role=dialog] label").all():
        switch.set_checked(switch.inner_text() in switches)
    return visitor.download(f"Save as {kind}")
