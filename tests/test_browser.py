"""The report and the built site, in headless Chromium with no network."""

import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urldefrag

import pandas as pd
import pytest

import mda_nb as mda
from tests.conftest import ROOT, load
from tests.test_notebooks import NOTEBOOKS

pytestmark = pytest.mark.slow
SITE = ROOT / "_docs"
HOSTILE = [
    "<script>window.hacked=1</script>",
    '"><img src=x onerror="window.hacked=1">',
    "$\\frac{$",
    "{{ 7*7 }}",
    "=1+1",
]


@pytest.fixture
def page():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.problems = []
        page.on("pageerror", lambda error: page.problems.append(str(error)))
        outside = re.compile(r"^https?://(?!127\.0\.0\.1)")
        page.route(outside, lambda route: (page.problems.append(route.request.url), route.abort()))
        yield page
        browser.close()
    assert not page.problems


@pytest.fixture(scope="module")
def site():
    assert (SITE / "index.html").exists(), "build the site first: nbdev-docs"

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=SITE))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()


def test_the_report_sorts_searches_and_fits_a_phone(page, tmp_path):
    found = mda.candidates(mda.SNFIMC().fit(load("example-diseases")), "simulated-disease-020")
    mda.save(found, tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    names = page.locator("#candidates tbody tr:visible .name")
    assert names.all_inner_texts() == list(found.candidate)
    page.get_by_role("button", name="Chance").click()
    assert names.all_inner_texts() == list(found.candidate[::-1])
    page.fill("#search", f"{found.candidate[3]} {found.reason[3].split()[0]}".upper())
    assert found.candidate[3] in names.all_inner_texts() and names.count() < 20
    assert page.locator("img").evaluate("image => image.naturalWidth") > 0 and "%" in page.inner_text("#backtest")
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_hostile_names_stay_text(page, tmp_path):
    links = pd.DataFrame([[(i + j) % 3 == 0 for i in range(5)] for j in range(5)], HOSTILE, [f"{n}!" for n in HOSTILE])
    found = mda.candidates(mda.SLNPM().fit(mda.Dataset.from_links(links)))
    mda.save(found, tmp_path / "report.html", command=HOSTILE[0])
    page.goto((tmp_path / "report.html").as_uri())
    assert set(page.locator("#candidates .name").all_inner_texts()) == set(links.columns)
    assert page.evaluate("window.hacked") is None and page.locator("script").count() == 1


def test_every_page_is_rendered_and_every_link_leads_somewhere(page, site):
    anchors, links = {}, set()
    for notebook in NOTEBOOKS:
        address = f"{site}/{notebook.relative_to(ROOT / 'nbs').with_suffix('.html')}"
        assert page.goto(address).ok, address
        anchors[address] = page.eval_on_selector_all("[id]", "all => all.map(e => e.id)")
        links |= {(address, href) for href in page.eval_on_selector_all("a[href]", "all => all.map(a => a.href)")}
        assert page.eval_on_selector_all("main img", "all => all.every(image => image.naturalWidth > 0)"), address
        assert not re.search(r"(?m)^#\| \w", page.inner_text("main")), address
        page.eval_on_selector_all("main pre, main code, main math", "all => all.forEach(e => e.remove())")
        assert not re.search(r"\$\$|\\[a-z]{3,}|\[@|:::|\w\d{4}\?", page.inner_text("main")), address
    reached = set()
    for source, href in links:
        target, anchor = urldefrag(href)
        if target.startswith(site):
            target += "index.html" * target.endswith("/")
            assert target in anchors and (not anchor or unquote(anchor) in anchors[target]), (source, href)
            if source != target:
                reached.add(target)
    assert reached == anchors.keys(), "every page is linked from another"


def test_search_finds_a_page(page, site):
    page.goto(f"{site}/index.html")
    page.click("#quarto-search button")
    page.locator(".aa-Input").fill("label propagation")
    page.locator(".aa-Panel a[href*='propagation.html']").first.wait_for()


def test_the_atlas_works_from_disk(page, site):
    page.goto((SITE / "atlas.html").as_uri())
    first = page.inner_text("#atlas-table")
    page.fill("#atlas-query", "asthma")
    assert page.locator("#atlas-table tbody tr").count() == 20 and page.inner_text("#atlas-table") != first
    assert "Asthma" in page.inner_text("#atlas-status") and "PMID" not in page.inner_text("#atlas")
