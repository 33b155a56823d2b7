"""The page of a check of levels."""

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>.txt"


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_each_level_is_drawn_with_its_route_and_the_failures_come_first(folder, plyground, visit, screen):
    levels = folder / f"{screen} levels"
    levels.mkdir()
    (levels / MARKUP).write_text(f"{'-' * 200}\nM{'-' * 198}F\n{'X' * 200}")
    (levels / "walled.txt").write_text("-X----\nXMX--F\nXXXXXX")
    plyground("classic", "check", levels, "--out", f"{screen} check")

    page = visit(f"{screen} check/check.html", screen)
    expect(page.locator("article h3")).to_have_text(["walled.txt", MARKUP])
    expect(page.locator("article.impossible .stop")).to_be_visible()
    expect(page.locator("figure")).to_contain_text("Expressive range")
    route, level = (page.locator(f"article.won {part}").bounding_box() for part in (".route", "svg"))
    assert route["width"] > 0.95 * level["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
