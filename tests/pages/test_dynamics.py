"""The page of the population dynamics."""

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_a_table_gets_a_headline_and_every_plot(folder, plyground, visit, screen):
    (folder / "cycle.csv").write_text(f",{MARKUP},b,c\n{MARKUP},0,-1,2\nb,2,0,-1\nc,-1,2,0")
    plyground("dynamics", "cycle.csv", "--start", "8,1,1", "--out", "cycle")
    page = visit("cycle/dynamics.html", screen)
    expect(page.locator(".card p").first).to_contain_text(f"{MARKUP}, b and c cycle")
    for plot in ("shares", "alpha-rank", "invasions", "flow", "payoff"):
        expect(page.locator(f"#{plot}")).to_contain_text("<img")
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_each_setting_of_a_sweep_opens_on_its_plots(plyground, visit):
    plyground(
        "sweep", "evolution", "--set", "throws=30", "--set", "trials=4", "--no-plots", "--out", "evolved"
    )
    plyground("dynamics", "evolved", "--generations", "100")
    page = visit("evolved/dynamics/dynamics.html")
    expect(page.locator("#settings")).to_be_visible()
    expect(page.locator("summary")).to_have_count(3)
    page.locator("summary", has_text="noise=0.3").click()
    expect(page.locator("[id='3-flow']")).to_be_visible()
    expect(page.locator("details[open] tbody tr")).to_have_count(9)
