"""Each view, driven in Chromium against the real server."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.browser import serving
from semshift.web.router import VIEWS
from tests.journeys.browsing import choose, click_at, point_at, search, watched


def test_changes_filters_sorts_pages_and_survives_back_and_reload(page, study):
    words = page.locator("#changes a.word")
    page.goto("/")
    expect(words).to_have_text(study.ranking()["word"][:25].tolist())
    page.click("text=Next →")
    expect(words).to_have_text(study.ranking()["word"][25:50].tolist())
    page.click("a.sort:text-is('Uses')")
    expect(words.first).to_have_text(study.words[0])
    spikes = study.ranking().query("shape == 'spike'").sort_values("count", ascending=False)["word"].tolist()
    choose(page, "shape", "spike")
    expect(words).to_have_text(spikes)
    choose(page, "shape", "recurring")
    page.reload()
    expect(words).to_contain_text(["note"])
    page.go_back()
    expect(words).to_have_text(spikes)
    expect(page.locator("[data-parameter=shape] select")).to_have_value("spike")
    page.click("text=Clear all")
    expect(words).to_have_count(25)
    page.fill("textarea", "Mouse\nvirus, alert unheard")
    page.click("h1")
    expect(page.locator("#below")).to_contain_text(
        re.compile(r"Too few uses to analyse \(1\): alert.*Not in the corpus \(1\): unheard")
    )
    choose(page, "early", "1940-1949")
    choose(page, "late", "1950-1959")
    expect(words).to_have_text(["virus", "mouse"])
    words.first.click()
    expect(page.locator("[data-parameter=b] select")).to_have_value("1950-1959")


def test_the_map_shows_a_heatmap_on_hover_opens_a_clicked_word_and_finds_a_searched_one(page, study):
    page.goto("/?view=map&colour=change")
    points, word = page.locator(".figure-map .point"), study.ranking()["word"][0]
    expect(points).to_have_count(len(study.words))
    point_at(page, points.last)
    expect(page.locator("#hover img")).to_have_attribute("alt", f"The heatmap of {word}")
    click_at(page, points.last)
    expect(page.locator("#side h1")).to_have_text(word)
    pin, point = page.locator("#marker:visible").bounding_box(), points.last.bounding_box()
    assert abs(pin["x"] - point["x"]) + abs(pin["y"] + pin["height"] - point["y"]) < 20
    search(page, "CAFÉ")
    expect(page.locator("#marker:visible")).to_have_text("café")
    choose(page, "colour", "cluster")
    expect(page.locator(".figure-map .legend")).to_be_visible()
    expect(page.locator("#marker:visible")).to_have_text("café")
    assert not page.locator(
        "[data-title*='Cloud' i], [aria-label*='Cloud' i], [data-title*='Share' i]"
    ).count()


def test_the_word_view_takes_periods_from_a_cell_or_a_selector_and_suggests_words(page):
    page.goto("/?view=word&word=mosue")
    page.click(".message a:text-is('mouse')")
    expect(page.locator("#main h3")).to_have_text(
        ["Corrected similarity", "Published similarity", "Change in usages"]
    )
    click_at(page, page.locator(".figure-corrected .hm image"), 1.5 / 8, 5.5 / 8)
    expect(page).to_have_url(re.compile("a=1910-1919&b=1950-1959"))
    choose(page, "b", "1960-1969")
    expect(page.locator("#below h3")).to_have_text(["More in 1910-1919", "More in 1960-1969"])
    page.fill("#search", "cafe")
    page.click("#completions a:text-is('café')")
    expect(page.locator("h1")).to_have_text("café")
    search(page, "alert")
    expect(page.locator("#main")).to_contain_text("too little data")
    search(page, "radio")
    expect(page.locator(".figure-corrected .annotation-text")).to_have_text(["0", "0", "0"])


def test_the_cut_moves_and_the_dendrogram_has_a_heatmap_at_each_leaf(page, study):
    page.goto("/?view=clusters&word=ship")
    page.locator("[data-slider=k] [role=slider]").press("Home")
    expect(page.locator(".card")).to_have_count(2)
    expect(page.locator(".figure-dendrogram .imagelayer image")).to_have_count(
        len(study.cluster_mates("ship", 2)[0])
    )
    click_at(page, page.locator(".figure-silhouette .point").nth(2))
    expect(page.locator(".card")).to_have_count(4)


def test_a_clicked_usage_shows_its_sentence_and_where_its_mass_went(page, study):
    page.goto("/?view=usages&word=mouse")
    expect(page.locator(".figure-usages .point")).to_have_count(80)
    expect(page.locator("#fading .sus").first).to_have_text(
        f"{study.usage_shift('mouse', 1900, 1970)['sus'].min():.2f}"
    )
    click_at(page, page.locator(".figure-usages .point").first)
    expect(page.locator("#side h3")).to_have_text(["This usage", "Where its mass went"])
    expect(page.locator("#side mark").first).to_have_text("mouse")
    choose(page, "balanced", "True")
    expect(page.locator(".figure-balanced .point").first).to_be_attached()
    page.locator("[data-slider=reg] [role=slider]").press("End")
    expect(page.locator("[data-slider=reg]")).to_contain_text("reg_m: 640")
    expect(page.locator(".figure-flows .main-svg").first).to_be_visible()


def test_corpus_markup_stays_text(page, study):
    usages = study.usage_shift("mouse", 1900, 1970)
    at = usages.index[usages["document"] == "<i>hostile</i>"][0]
    page.goto(f"/?view=usages&word=mouse&usage={usages['key'][at]}")
    expect(page.locator("#side blockquote").first).to_contain_text("<b>mouse</b> =SUM(A1) &amp;")
    expect(page.locator("#side cite").first).to_contain_text("<i>hostile</i>")
    point_at(page, page.locator(".figure-usages .point").first)
    expect(page.locator(".figure-usages .hovertext")).to_contain_text("<b>mouse</b>")
    page.click("nav >> text=Corpus")
    expect(page.locator(".figure-mix .legend")).to_contain_text("<a href='x'>y</a>")
    expect(page.locator("#set-aside")).to_contain_text("no date")


@pytest.fixture
def page_with_a_model(browser, build, corpus, tiny_model):
    """Loading torch leaves time to cancel."""
    study = build(corpus, periods="10y", sample=40, encoder=str(tiny_model))
    with serving("serve", study.path) as server, watched(browser, server.address) as page:
        yield page


def test_a_new_word_is_encoded_on_demand_and_can_be_cancelled(page_with_a_model):
    page = page_with_a_model
    page.goto("/?view=usages&word=cell")
    page.click(".job >> text=Cancel")
    page.click("text=Try again")
    expect(page.locator(".job progress")).to_be_visible()
    expect(page.locator(".figure-usages .point")).to_have_count(80)
    page.locator("#rising .sus").first.click()
    page.click("text=Earliest usage like this one")
    expect(page.locator("#side")).to_contain_text("Earliest usages like it")
    page.click("text=Analyse all periods")
    expect(page.locator(".figure-shares .main-svg").first).to_be_visible()
    expect(page.locator(".job")).to_have_count(0)


def test_without_its_model_the_usages_view_says_what_to_do(browser, build, corpus, tmp_path):
    (tmp_path / "empty").mkdir()
    with (
        serving("serve", build(corpus, encoder=str(tmp_path / "empty")).path) as server,
        watched(browser, server.address) as page,
    ):
        page.goto("/?view=usages&word=mouse")
        expect(page.locator("#main")).to_contain_text("--encoder context")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_view_has_a_serious_accessibility_fault_or_overflows_a_laptop(page, study, scheme):
    key = study.lines("mouse").page()["key"][0]
    page.emulate_media(color_scheme=scheme)
    for view in VIEWS:
        page.goto(f"/?view={view}&word=mouse&words=mouse,cell&wide={key}")
        expect(page.locator("h1").first).to_be_visible()
        page.wait_for_load_state("networkidle")
        faults = [
            fault
            for fault in Axe().run(page).response["violations"]
            if fault["impact"] in ("serious", "critical")
        ]
        assert not [(view, fault["id"], fault["nodes"][0]["html"]) for fault in faults]
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    before = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.click("#theme")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != before


def test_the_keyboard_alone_opens_a_word_and_keeps_a_line(page, study):
    def tab_to(selector):
        expect(page.locator(selector).first).to_be_visible()
        for _ in range(80):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        raise AssertionError(f"Tab never reaches {selector}")

    page.goto("/")
    tab_to(".ag-header-cell[col-id=word]")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(study.ranking()["word"][0])
    page.keyboard.press("/")
    page.keyboard.type("anchor\n")
    expect(page.locator("h1")).to_have_text("anchor")
    tab_to("#head .facts a")
    page.keyboard.press("Enter")
    tab_to("[rel=next]")
    for number in (2, 3):
        page.keyboard.press("Enter")
        expect(page.locator(".pager")).to_contain_text(f"page {number} of")
        expect(page.locator("[rel=next]")).to_be_focused()
    tab_to(".tick")
    for state in ("true", "false"):
        page.keyboard.press("Space")
        expect(page.locator(".tick").first).to_have_attribute("aria-checked", state)
