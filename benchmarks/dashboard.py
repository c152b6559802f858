"""The server's time for each kind of click, and the browser's from click to paint."""

import gzip
import http.client
import json
import time
from urllib.parse import urlsplit

import numpy as np

import semshift
from benchmarks import corpora
from benchmarks.browser import chromium, serving
from benchmarks.measure import Inputs, header, row
from semshift.web.state import State

CLICKS = 40
_UNTIL_PAINTED = """
    const frame = () => new Promise(requestAnimationFrame);
    while (document.body.classList.contains("busy") || !shown()) await frame();
    for (let last = -Infinity; performance.now() - last > 25; await frame()) last = performance.now();
    return performance.now() - began;
"""


class Client:
    """Asks as the browser does, over one connection, remembering which panels it has."""

    def __init__(self, address: str) -> None:
        self.connection, self.drawn = http.client.HTTPConnection(urlsplit(address).netloc, timeout=60), {}
        self.callbacks = json.loads(self.ask("_dash-dependencies"))

    def ask(self, path: str, body: object = None) -> bytes:
        headers = {"Content-Type": "application/json", "Accept-Encoding": "gzip"}
        self.connection.request("POST" if body else "GET", "/" + path, body and json.dumps(body), headers)
        reply = self.connection.getresponse()
        content = gzip.decompress(reply.read()) if reply.getheader("Content-Encoding") else reply.read()
        if reply.status != 200 or b"could not be drawn" in content:
            raise RuntimeError(f"{reply.status} for {body or path}")
        return content

    def call(self, output: str, *values: object) -> bytes:
        """Run the callback that has this output, with its inputs and then its state."""
        callback, given = (
            next(listed for listed in self.callbacks if output in listed["output"]),
            iter(values),
        )
        names = callback["output"].strip(".").split("...")
        body = {
            "output": callback["output"],
            "outputs": [dict(zip(("id", "property"), name.split("."), strict=True)) for name in names],
        }
        body |= {
            kind: [slot | {"value": next(given)} for slot in callback[kind]] for kind in ("inputs", "state")
        }
        return self.ask("_dash-update-component", body | {"changedPropIds": []})

    def open(self, search: str) -> tuple[float, int]:
        """Return the milliseconds, and the size of the reply before compression."""
        began = time.perf_counter()
        content = self.call("drawn.data", search, None, self.drawn)
        taken = time.perf_counter() - began
        self.drawn = json.loads(content)["response"]["drawn"]["data"]
        return 1000 * taken, len(content)


def clicks(study: semshift.Study, seed: int = 7) -> dict[str, list[str]]:
    random, periods, url = np.random.default_rng(seed), study.periods, State.url_of
    words, known = random.choice(study.words[:2000], CLICKS).tolist(), list(study.manifest.usages)
    pairs = [[periods[at] for at in sorted(random.choice(len(periods), 2, replace=False))] for _ in words]
    turns, orders, commonest = range(CLICKS), ["date", "left", "right"], study.words[0]
    kinds = {
        "Changes: a filter": [url(fewest=50 + at, names="without") for at in turns],
        "Changes: two periods": [url(early=a, late=b) for a, b in pairs],
        "Changes: sort or page": [url(sort="-count", page=at + 1) for at in turns],
        "Map: a colour": [url(view="map", colour=["cluster", "change"][at % 2]) for at in turns],
        "Map: a word": [url(view="map", word=word) for word in words],
        "Clusters: the cut": [url(view="clusters", word=words[0], k=at % 20 + 2) for at in turns],
        **{
            name: [url(view=view, word=word) for word in words]
            for name, view in {
                "Clusters: a word": "clusters",
                "Word": "word",
                "Concordance": "lines",
                "Neighbours": "neighbours",
                "Who carries it": "sources",
            }.items()
        },
        "Concordance: the commonest words": [url(view="lines", word=study.words[at % 8]) for at in turns],
        "Concordance: the commonest, sorted": [
            url(view="lines", word=commonest, order=orders[at % 3], page=at + 1) for at in turns
        ],
        "Concordance: the commonest, near another": [
            url(view="lines", word=commonest, near=word) for word in words
        ],
        "Compare: six words": [
            url(view="compare", words=",".join(random.choice(study.words[:2000], 6))) for _ in turns
        ],
        "Corpus": [url(view="corpus", spec=f"{at + 1}y") for at in turns],
    }
    if known:
        usages = study.usage_shift(known[0], *study.pair_of(known[0]))["key"][:CLICKS]
        kinds["Usages: a known word"] = [
            url(view="usages", word=known[at % len(known)], a=a, b=b) for at, (a, b) in enumerate(pairs)
        ]
        kinds["Usages: a point"] = [url(view="usages", word=known[0], usage=key) for key in usages]
        kinds["Usages: reg_m"] = [url(view="usages", word=known[0], reg=at / 10) for at in turns]
    return kinds


def painted(page, search: str) -> float:
    """From the change of URL to the first idle frame after the reply is drawn."""
    start = """async (search) => {
        const began = performance.now(), shown = () => true;
        document.body.classList.add("busy");
        dash_clientside.set_props("url", {search});"""
    return page.evaluate(start + _UNTIL_PAINTED + "}", search)


def map_clicks(page) -> list[float]:
    """With the real mouse: from the button's release until the word's name and heatmap are painted."""
    watch = (
        """() => {
        window.painted = new Promise((resolve) => addEventListener("mouseup", async () => {
        const began = performance.now(), before = location.search;
        const word = () => new URLSearchParams(location.search).get("word");
        const shown = () => location.search !== before
            && document.querySelector("#side h1")?.textContent === word()
            && document.querySelector("#side .hm image");
        resolve(await (async () => {"""
        + _UNTIL_PAINTED
        + "})()) }, {once: true, capture: true})) }"
    )
    times, points = [], page.locator(".figure-map .scatterlayer .point")
    for at in np.random.default_rng(7).choice(points.count(), 10, replace=False).tolist():
        box = points.nth(at).bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(600)
        page.evaluate(watch)
        page.mouse.down()
        page.mouse.up()
        times.append(page.evaluate("window.painted"))
    return times


def _measure(study: semshift.Study) -> tuple[dict[str, list[float]], list[float]]:
    with serving("serve", study.path) as server:
        time.sleep(15)  # it warms up
        client, results = Client(server.address), {}
        for name, searches in clicks(study).items():
            times, sizes = zip(*map(client.open, searches), strict=True)
            results[name] = [*np.percentile(times, [50, 95]), max(sizes) / 1000]
        with chromium() as browser:
            page = browser.new_page(viewport={"width": 1366, "height": 900})
            page.goto(server.address, wait_until="networkidle")
            for name, searches in clicks(study, seed=8).items():
                results[name].append(np.median([painted(page, search) for search in searches[:7]][2:]))
            page.goto(server.address + "?view=map")
            page.wait_for_timeout(5000)
            return results, map_clicks(page)


def run(inputs: Inputs) -> None:
    (small, _), (large, mapped) = (
        _measure(corpora.study_with_usages(inputs, small=is_small)) for is_small in (True, False)
    )
    header(
        "Click",
        "Server, median ms",
        "95th percentile",
        "Largest reply, KB",
        "Painted, median ms",
        "A tenth: median, painted",
    )
    for name, values in large.items():
        row(name, *(f"{value:.0f}" for value in values), f"{small[name][0]:.0f}, {small[name][3]:.0f}")
    print(
        f"\nA real click on the map, until the word is painted: median {np.median(mapped):.0f} ms, at most "
        f"{max(mapped):.0f}."
    )
