"""Driving the dashboard as a visitor does."""

import re
from contextlib import contextmanager
from urllib.parse import quote_plus, urljoin

from playwright.sync_api import expect

expect.set_options(timeout=25_000)


@contextmanager
def watched(browser, address):
    """A page that must log no error, run no injected script, and ask no other origin."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 900}, base_url=address), []
    local = urljoin(address, "/"), "data:", "blob:"
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("dialog", lambda dialog: faults.append(dialog.message))
    page.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
    yield page
    page.close()
    assert not faults


def settled(page):
    expect(page.locator("body")).not_to_have_class("busy")


def choose(page, parameter, value):
    page.select_option(f"[data-parameter={parameter}] select", value)
    expect(page).to_have_url(re.compile(re.escape(f"{parameter}={quote_plus(value)}")))
    settled(page)


def enter(page, parameter, value):
    page.fill(f"[data-parameter={parameter}] input", value)
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(f"{parameter}="))
    settled(page)


def follow(page, selector):
    page.locator(selector).first.click()
    settled(page)


def point_at(page, target, across=0.5, down=0.5):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=3)


def click_at(page, target, *where):
    expect(target).to_be_attached()
    page.wait_for_timeout(300)  # plotly draws a new figure twice, the second time at its true size
    point_at(page, target, *where)
    page.wait_for_timeout(150)  # it throttles hovering, and a click takes the hovered point
    page.mouse.down()
    page.mouse.up()


def search(page, word):
    page.fill("#search", word)
    page.press("#search", "Enter")


def downloaded(page, selector):
    with page.expect_download() as download:
        page.locator(selector).first.click()
    return download.value.path().read_bytes()
