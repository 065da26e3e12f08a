import csv
import io
import re

import pytest
from playwright.sync_api import expect

from tests.browser import chromium

HOSTILE = "👩‍🔧 <img src=x onerror=\"document.title='run'\"> '); DROP TABLE targets; -- They sold it."
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, server):
    """No script may fail, run users' text, or ask another server for anything."""
    context = browser.new_context(base_url=server.address, viewport={"width": 1100, "height": 800})
    context.set_default_timeout(60_000)
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda request: server.address in request.url or faults.append(request.url))
    yield (page := context.new_page())
    assert not faults and not page.locator("main img").count()
    context.close()


def fits_a_narrow_window(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.wait_for_function("() => document.documentElement.scrollWidth <= innerWidth")
    page.set_viewport_size({"width": 1100, "height": 800})


def choose_file(page, name, content):
    page.goto("#/corpus")
    page.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_try_and_frames(page):
    page.goto("#/try")
    page.get_by_label("Text").fill(HOSTILE)
    card = page.locator(".reading", has=page.get_by_role("heading", name="Commerce_sell"))
    expect(card.locator("mark")).to_have_text("sold")
    expect(page.locator(".overview")).to_contain_text("src=x")
    fits_a_narrow_window(page)
    card.get_by_role("link", name="Commerce_sell").click()
    expect(page.locator(".entry dt", has_text="Seller")).to_be_visible()
    page.get_by_label("Search frames").fill("war")
    expect(page.locator(".hit").first).to_have_attribute("href", re.compile("q=war"))  # the list is replaced
    page.get_by_role("link", name="Hostile_encounter").first.click()
    expect(page.get_by_role("link", name="battle.n", exact=True)).to_be_visible()
    fits_a_narrow_window(page)
    page.go_back()
    page.go_back()
    expect(page.get_by_label("Text")).to_have_value(HOSTILE)


def test_a_search_is_in_the_address_before_its_results_come(page):
    """Noted with them, it could replace the address of a frame that was clicked meanwhile."""
    page.goto("#/frames")
    typed = "box => (box.value = 'war', box.dispatchEvent(new Event('input')), location.hash)"
    assert "q=war" in page.get_by_label("Search frames").evaluate(typed)


def test_from_a_number_to_its_sentences_and_back(page):
    page.goto("/")
    expect(page.locator(".plot .point")).to_have_count(6)
    page.locator(".ranking").get_by_role("link", name="Attack").click()
    page.get_by_role("link", name="Assailant").click()
    page.locator(".fillers p").get_by_role("link", name="IRAQ").click()
    expect(page.locator("dialog mark")).to_have_text(["attacked", "shelled"])
    page.reload()
    expect(page.locator("dialog li").last).to_contain_text("≈ guess? unsuredate 1991-03-06party R")
    page.locator("dialog").get_by_text("Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row["filler"] for row in rows] == ["Iraq", "IRAQ"]
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    page.locator(".plot .point").nth(2).click()
    expect(page.locator("dialog .sentence")).to_have_text(["VictimWe were attacked."])
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    fits_a_narrow_window(page)


def test_a_bad_file_then_a_hostile_one(page):
    choose_file(page, "broken.parquet", b"PAR1\x15 and no more")
    expect(page.get_by_role("alert")).to_contain_text("broken.parquet is not a whole Parquet file")
    expect(page.get_by_role("button", name="Find frames")).to_be_disabled()

    table = io.StringIO()
    csv.writer(table).writerows(
        [["<b>side", "Comment"], ["<img src=x>", HOSTILE], ["'b\"", "We sold two cars."]]
    )
    choose_file(page, "<img src=x>.csv", table.getvalue().encode())
    expect(page.get_by_label("Column with the text")).to_have_value("Comment")
    page.get_by_role("button", name="Find frames").click()
    page.locator(".ranking").get_by_role("link", name="Commerce_sell").click()
    expect(page.locator(".bars a")).to_have_count(2)
    expect(page.locator(".bars .group")).to_have_text(["'b\"", "<img src=x>"])
    page.locator(".bars a").last.click()
    expect(page.locator("dialog .about")).to_contain_text("<b>side <img src=x>")
    expect(page.locator("dialog mark")).to_have_text("sold")


def test_a_review_in_two_tabs_outlives_a_kill_and_feeds_the_tagger(page, server):
    def saved():
        return [
            tuple(row.values()) for row in csv.DictReader(server.lexicon.read_text("utf-8-sig").splitlines())
        ]

    def press(tab, key, message):
        expect(tab.locator(".word:not([aria-busy])")).to_be_visible()
        tab.keyboard.press(key)
        expect(tab.locator(".status")).to_contain_text(message)

    page.goto("/")
    page.get_by_role("link", name="review the gaps").click()
    expect(page.locator(".word h2")).to_have_text("tax")
    first, second = page.locator(".options b").all_text_contents()[:2]
    press(page, "r", f"tax.n does not evoke {first}")
    press(page, "a", f"tax.n evokes {second}")
    fits_a_narrow_window(page)

    other = page.context.new_page()
    other.goto("#/review")
    other.get_by_label("Words").fill("zorp.v\ntax.n")
    other.get_by_role("button", name="Review these words").click()
    other.get_by_role("button", name="Other frame").click()
    other.get_by_label("Another frame").fill("Commerce_sell")
    other.get_by_role("button", name="Commerce_sell").click()
    expect(page.get_by_text("3 decisions in")).to_be_visible()
    assert saved() == [("tax.n", first, "no"), ("tax.n", second, "yes"), ("zorp.v", "Commerce_sell", "yes")]

    server.kill()
    press(page, "a", "frameid does not answer")
    server.start()
    page.reload()
    press(page, "u", f"Undone: tax.n, {second}")
    assert saved() == [("tax.n", first, "no"), ("zorp.v", "Commerce_sell", "yes")]

    other.goto("#/try?text=They+zorped+the+house+to+a+buyer.")
    expect(other.locator(".reading", has_text="zorp.v").get_by_role("heading")).to_have_text("Commerce_sell")
