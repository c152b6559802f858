"""Seven things that a linguist must be able to finish in the browser."""

import io
import re
import zipfile

import pandas as pd
from lxml import etree
from playwright.sync_api import expect

from benchmarks.browser import serving
from tests.corpora import PERIODS, TOPICS
from tests.journeys.browsing import choose, click_at, downloaded, enter, follow, watched


def table_from(page, selector):
    return pd.read_csv(io.BytesIO(downloaded(page, selector)), encoding="utf-8-sig")


def expect_lines(page, count):
    expect(page.locator(".pager span")).to_have_text(re.compile(f"^{count} lines? in"))


def test_what_changed_around_1940(page):
    page.goto("/")
    filters = {"early": "1900-1909", "early_to": "1930-1939", "late": "1940-1949", "late_to": "1970-1979"}
    for name, value in (filters | {"names": "without", "broad": "True"}).items():
        choose(page, name, value)
    ranking = table_from(page, ".pager .download")
    assert (ranking["word"][0], "marlowe" in ranking["word"].tolist()) == ("mouse", False)
    follow(page, "#changes a.word")
    expect(page.locator(".summary")).to_contain_text("changed in one step, in 1940-1949")
    svg = etree.fromstring(downloaded(page, ".figure-corrected [data-save=svg]"))
    assert not svg.findall(".//{*}image")
    assert len(svg.findall(".//{*}svg/{*}rect")) >= 16
    assert downloaded(page, ".figure-corrected [data-save=png]").startswith(b"\x89PNG")
    follow(page, "#more h3 a")
    for tick in page.locator(".tick").all()[:20]:
        tick.click()
    page.wait_for_function("fetch('download/basket.txt').then(r => r.text()).then(t => t.includes('(20)'))")
    follow(page, "nav >> text=Notebook")
    expect(page.locator(".pager")).to_contain_text("20 sentences")
    basket = table_from(page, ".pager >> text=CSV")
    assert basket["sentence"].str.contains("mouse").all()
    assert basket["citation"][0].startswith(f"{basket['document'][0]} (1900)")
    follow(page, "text=Remove")
    expect(page.locator(".pager")).to_contain_text("19 sentences")
    page.go_back()
    expect(page.locator(".tick[aria-checked=true]")).to_have_count(19)


def test_is_my_corpus_enough(page):
    page.goto("/?view=corpus")
    expect(page.locator("#set-aside")).to_contain_text("no date")
    periods = table_from(page, ".figure-tokens .download")
    assert periods[["period", "documents", "duplicates"]].iloc[0].tolist() == ["1900-1909", 40, 0]
    enter(page, "spec", "20y")
    expect(page.locator(".figure-other .point")).to_have_count(4)
    expect(page.locator("code")).to_contain_text("--periods 20y")
    enter(page, "spec", "soon")
    expect(page.locator("#more")).to_contain_text("Write a width")


def test_when_did_this_sense_appear(page, served):
    page.goto("/?view=usages&word=mouse")
    with zipfile.ZipFile(io.BytesIO(downloaded(page, "text=DWUG layout"))) as archive:
        assert archive.read("data/mouse/uses.csv").count(b"\n") == 81
    shares = served.usages("mouse").shares()
    group = shares.iloc[-1].idxmax()
    expect(page.locator(".card blockquote")).to_have_count(3 * shares.shape[1])
    click_at(page, page.locator(".figure-shares .trace.bars").nth(group - 1).locator(".point").last)
    expect_lines(page, round(40 * shares[group].iloc[-1]))
    page.go_back()
    follow(page, "#rising .sus")
    follow(page, "text=Earliest usage like this one")
    expect(page.locator("#side cite").nth(1)).to_contain_text(
        re.compile(r"· 19[4-7]\d · similarity"), timeout=90_000
    )
    follow(page, "#side cite a")
    expect(page.locator(".paragraph mark")).to_have_text("mouse")


def test_is_it_only_genre_or_one_author(page):
    page.goto("/?view=word&word=mouse")
    follow(page, "text=Who carries it")
    expect(page.locator("#main .facts")).to_contain_text("95% interval")
    expect(page.locator("code")).to_contain_text("--where genre=")
    groups = table_from(page, "#side .download").set_index("value")
    assert groups["within"][["news", "fiction"]].min() > 0.3
    for panel in ("#main", "#side"):
        uses = page.locator(f"{panel} td a").first.inner_text()
        follow(page, f"{panel} td a")
        expect_lines(page, uses)
        page.go_back()
    follow(page, "nav >> text=Corpus")
    assert re.search(rb"(?s)in 8 periods.*Kiyama.*Kishino", downloaded(page, "#foot .download"))


def test_did_radio_replace_wireless(page, served):
    page.goto("/?view=compare")
    enter(page, "words", "Radio, wireless, alert")
    expect(page.locator(".figure-frequency .legendtext")).to_have_text(["radio", "wireless", "alert"])
    expect(page.locator(".notice")).to_contain_text("“alert” has too little data")
    expect(page.locator(".figure-pairs .scatterlayer .point")).to_have_count(5)
    expect(page.locator("#foot tbody tr").first).to_contain_text("too few uses")
    click_at(page, page.locator(".figure-heatmap1 .hm image"), 0.5 / 8, 7.5 / 8)
    expect_lines(page, served.frequency("wireless")["count"][[0, 7]].sum())
    page.go_back()
    click_at(page, page.locator(".figure-frequency .scatterlayer .trace").first.locator(".point").nth(3))
    expect_lines(page, served.frequency("radio")["count"][3])
    follow(page, "#tabs >> text=Neighbours")
    expect(page.locator("#below tbody td:first-child")).to_have_text(PERIODS[3:])
    assert page.locator("#below tbody a").first.inner_text() in [*TOPICS["music"].split(), "note"]
    expect(page.locator(".gallery img")).to_have_count(12)


def test_an_event_or_a_lasting_change(page, served):
    page.goto("/")
    choose(page, "shape", "spike")
    follow(page, "#changes a.word:text-is('virus')")
    expect(page.locator(".summary")).to_contain_text("changed for a time and then came back")
    follow(page, "#head .facts a >> nth=1")
    expect(page.locator(".card.opened")).to_contain_text("virus")
    page.go_back()
    click_at(page, page.locator(".figure-corrected .bars .point").nth(5))
    expect_lines(page, served.frequency("virus")["count"][5])
    page.go_back()
    choose(page, "b", "1950-1959")
    links = page.locator("#below table").last.locator("tbody tr").first.locator("a")
    context, count = links.first.inner_text(), links.last.inner_text()
    links.last.click()
    expect_lines(page, count)
    expect(page.locator(".kwic b").first).to_have_text(context, ignore_case=True)
    choose(page, "order", "right")
    choose(page, "field", "genre")
    choose(page, "value", "news")
    expect_lines(page, len(served.lines("virus", 1950, near=context, where={"genre": "news"})))
    follow(page, ".kwic td.match a")
    expect(page.locator(".paragraph cite")).to_contain_text("genre: news")


def test_a_team_screens_two_thousand_headwords_and_keeps_its_verdicts(browser, build, corpus, tmp_path):
    build(corpus[corpus["date"] != "1979"], out=tmp_path / "s", periods="10y")
    with (
        serving("serve", tmp_path / "s") as server,
        watched(browser, server.address) as ann,
        watched(browser, server.address) as bo,
    ):
        ann.goto("/?view=notebook")
        ann.fill("[data-sends=rename] input", "Ann")
        follow(ann, "nav >> text=Changes")
        ann.fill("textarea", "\n".join(["mouse", "virus", "ship", *(f"headword{at}" for at in range(1997))]))
        ann.click("h1")
        expect(ann.locator("#below")).to_contain_text("Not in the corpus (1,997)")
        assert len(table_from(ann, "#below .notice .download")) == 2000
        assert len(ann.url) < 200
        ann.select_option("[data-word=virus]", "topical")
        bo.goto(ann.url)
        expect(bo.locator("[data-word=virus]")).to_have_value("topical")
        follow(bo, "#changes a.word:text-is('mouse')")
        bo.fill("[data-draft]", "=1+1 <b>sure</b>")
        bo.click(".verdicts >> text=changed")
        expect(bo.locator("[aria-pressed=true]")).to_have_text("changed")
        expect(bo.locator("[data-draft]")).to_have_value("=1+1 <b>sure</b>")
        bo.click("text=Save")
        expect(bo.locator(".entry p")).to_have_text("=1+1 <b>sure</b>")
        expect(bo.locator("[data-draft]")).to_have_value("")
        build(corpus, out=tmp_path / "s", periods="10y")
        for verdict, word in (("changed", "mouse"), ("none", "ship"), ("noted", "mouse")):
            choose(ann, "verdict", verdict)
            expect(ann.locator("#changes a.word")).to_have_text([word])
        expect(ann.locator("#head")).to_contain_text(f"{len(corpus)} documents")
        follow(ann, "nav >> text=Notebook")
        judged = table_from(ann, "#side .download").set_index("word")
        assert judged["by"]["virus"] == "Ann"
        assert judged["notes"]["mouse"].startswith("'=1+1")


def test_the_report_draws_with_nothing_but_itself(browser, cli, served, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [cli("word", served.path, "mouse", "--html")[1] for _ in range(2)] == [
        "Wrote mouse.html\n",
        "Wrote mouse-2.html\n",
    ]
    with watched(browser, (tmp_path / "mouse.html").as_uri()) as page:
        page.goto((tmp_path / "mouse.html").as_uri())
        expect(page.locator(".js-plotly-plot")).to_have_count(6)
        expect(page.locator(".summary")).to_contain_text(served.summary("mouse").text)
        assert b"<image" not in downloaded(page, "[data-save=svg]")
