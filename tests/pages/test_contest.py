"""A contest's site, as a student uses it."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

EXAMPLES = Path(__file__).parents[2] / "examples" / "bots"

CRASHER = "late crash é"
MARKUP = "<img src=x onerror=alert(1)> and a name that is far too long for any phone"


@pytest.fixture(scope="module", params=["shuffleboard", "platformer"])
def site(request, folder, plyground):
    """Only the site is kept, and it is moved, so it can lean on nothing else in the results."""
    game, entries = request.param, folder / f"{request.param}-entries"
    example, crash, flags = {
        "shuffleboard": (
            "slider",
            "message['observation']['shots_left'] > 4",
            ["--with", "draw,random", "--set", "target=2"],
        ),
        "platformer": (
            "runner",
            "message['observation']['frame'] < 20",
            ["--with", "steady,random", "--set", "length=60"],
        ),
    }[game]
    code = (EXAMPLES / f"{example}.py").read_text()
    entries.mkdir()
    (entries / f"{MARKUP}.py").write_text(code)
    (entries / "typo.py").write_text("def (")
    crashing = code.replace("choose(message", f"({crash} or {{}}[0]) and choose(message")
    (entries / f"{CRASHER}.py").write_text(crashing)
    plyground(
        "contest", game, "--bots", entries, "--trials=1", "--seed=1", "--out", f"{game}-contest", *flags
    )
    shutil.move(folder / f"{game}-contest" / "site", folder / f"{game} site")
    shutil.rmtree(folder / f"{game}-contest")
    return f"{game} site/index.html"


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def choose(page, name):
    page.locator(".board").get_by_role("link", name=name, exact=True).click()
    expect(page.locator("h1")).to_have_text(name)
    assert_fits(page)


def assert_plays(page, name):
    expect(page.locator(".player header")).to_contain_text(name)
    expect(page.locator(".player .play")).to_be_in_viewport()
    expect(page.locator(".timeline")).not_to_have_value("0")
    assert_fits(page)


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_one_click_leads_to_a_fault_and_a_second_to_the_play_up_to_it(visit, site, screen):
    page = visit(site, screen)
    assert_fits(page)
    choose(page, CRASHER)
    expect(page.locator(".fault")).to_contain_text("KeyError at line")
    expect(page.locator(".fault")).to_be_in_viewport()
    page.get_by_role("link", name="Watch the play up to it").click()
    assert_plays(page, CRASHER)


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_two_clicks_lead_to_a_game_and_names_stay_text(visit, site, screen):
    page = visit(site, screen)
    choose(page, MARKUP)
    page.locator("a.run").first.click()
    assert_plays(page, MARKUP)
    page.get_by_role("link", name="Leaderboard").click()
    expect(page.locator(".board tbody tr")).to_have_count(5)
    expect(page.locator(".grid tbody td:not(.none)")).to_have_count(20)
    expect(page.locator("img")).to_have_count(0)


def test_an_entry_that_never_moved_has_its_fault_too(visit, site):
    page = visit(site)
    choose(page, "typo")
    expect(page.locator(".fault")).to_contain_text("SyntaxError at line 1")
    page.locator(".fault a").click()
    expect(page.locator(".count")).to_contain_text("0 of 0")


@pytest.mark.parametrize("screen", ["turned phone", "small phone"])
def test_a_small_screen_has_every_measure_and_a_runs_controls_and_fault(visit, site, screen):
    page = visit(site, screen)
    assert_fits(page)
    for measure in page.locator(".board tbody td.number:has(b)").all():
        expect(measure).to_be_visible()
    choose(page, CRASHER)
    page.get_by_role("link", name="Watch the play up to it").click()
    for part in ["canvas", ".controls", ".theatre > p"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
