"""A server that stops answering, and a session that ends."""

import pytest
from playwright.sync_api import expect

from tests.journeys.browsing import search

CALLBACKS = "**/_dash-update-component*"


@pytest.fixture
def page(browser, address):
    """Not watched, since each failed request is logged as an error."""
    page = browser.new_page(base_url=address)
    page.goto("/?view=lines&word=mouse")
    expect(page.locator(".kwic")).to_be_visible()
    yield page
    page.close()


def test_after_the_last_retry_the_visitor_is_asked_and_the_page_then_catches_up(page):
    page.route(CALLBACKS, lambda route: route.abort())
    page.click("#tabs >> text=Neighbours")
    expect(page.locator("#trouble")).to_contain_text("Retrying")
    expect(page.locator("#trouble")).to_contain_text("The server is not answering", timeout=40_000)
    page.unroute(CALLBACKS)
    page.click("#trouble >> text=Try again")
    expect(page.locator("#below")).to_contain_text("The ten nearest")
    expect(page.locator("#trouble")).to_be_empty()


def test_a_search_and_a_tick_are_sent_again(page, served):
    for address in ("**/find?*", "**/act"):
        page.route(address, lambda route: route.fulfill(status=503), times=1)
    search(page, "cell")
    expect(page.locator("h1")).to_have_text("cell")
    with page.expect_response(lambda reply: reply.url.endswith("/act") and reply.ok):
        page.locator(".tick").first.click()
    assert served.notebook.kept("cell") == served.lines("cell").page(limit=1)["key"].tolist()


def test_an_ended_session_loads_the_page_again(page):
    page.route(CALLBACKS, lambda route: route.fulfill(status=401), times=1)
    with page.expect_event("load"):
        page.click("#tabs >> text=Neighbours")
    expect(page.locator("#below")).to_contain_text("The ten nearest")
