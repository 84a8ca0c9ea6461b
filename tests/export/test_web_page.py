"""The exported player, in a real browser."""

import re
import shutil
import threading
from html import unescape

import pytest

import kmeans_gui
from kmeans_gui.cli import main
from kmeans_gui.model.scenes import Scene
from tests.model.samples import encoded

CHROMIUM = shutil.which("chromium")
HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
@pytest.mark.parametrize("size", [(1280, 720), (360, 740)], ids=["laptop", "phone"])
def test_a_student_steps_plays_and_scrubs(qapp, tmp_path, size):
    (demo := tmp_path / "a.kmeans").write_bytes(
        encoded([Scene(title=HOSTILE, note="$x^2$ <b>"), Scene(title="Last", stop=0)])
    )
    path = demo.with_suffix(".html")
    assert main(["export", str(demo), "-o", str(path)]) == 0
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": size[0], "height": size[1]}, has_touch=True)
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(path.as_uri())
        assert page.inner_text("h1") == HOSTILE and page.inner_text("#note").strip() == "<b>"
        assert page.get_attribute("#note img", "alt") == "x^2"
        page.keyboard.press("ArrowRight")
        assert page.inner_text("#heading") == "Iteration 1 · Assign"
        page.tap("#plot")
        page.tap("#next")
        assert page.inner_text("#count") == "4 / 9"
        page.fill("#scrub", "6")
        page.click("#play")
        page.wait_for_selector("text=Converged after 4 iterations")
        page.select_option("#scene", label="2. Last")
        assert page.inner_text("h1") == "Last" and page.is_disabled("#next")
        page.select_option("#scene", label=f"1. {HOSTILE}")
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
        assert page.locator("#next").bounding_box()["y"] + 44 <= size[1]
        browser.close()
    for thread in threading.enumerate():  # asyncio's, which ends just after the driver does
        if thread.name.startswith("asyncio-waitpid"):
            thread.join()
    assert not errors and [url for url in requests if url[:5] != "data:"] == [path.as_uri()]


def test_the_default_run_is_small_and_a_notebook_shows_it(qapp):
    animation = kmeans_gui.animate()
    assert len(animation.html.encode()) < 1_000_000
    assert unescape(re.search('srcdoc="([^"]*)"', animation._repr_html_())[1]) == animation.html
