"""Replay pages and reports, as a reader works them."""

import base64
import io
import re
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

EXAMPLES = Path(__file__).parents[2] / "examples"
GAMES = ["platformer", "classic", "rps", "rps-pairing", "shuffleboard", "pig", "kuhn", "four"]
HOSTILE = ["</script><script>alert(1)</script>", "<img/src=x/onerror=alert(2)>", "Zoë&amp;'名'"]


@pytest.fixture(scope="session", autouse=True)
def pages(plyground):
    for game in GAMES:
        program = "examples/four_in_a_row" if game == "four" else "plyground"
        plyground("play", game, "--record", f"{game}.json", program=program)
        # The stock program has no `four`, so that page comes from the scenes in its replay.
        plyground("replay", f"{game}.json", "--out", f"{game}.html")


def position(player):
    step, steps = re.fullmatch(r"\w+ (\d+) of (\d+)", player.locator(".count").inner_text()).groups()
    return int(step), int(steps)


def picture(player):
    address = player.locator("canvas").evaluate("canvas => canvas.toDataURL()")
    drawn = Image.open(io.BytesIO(base64.b64decode(address.split(",")[1])))
    return Image.alpha_composite(Image.new("RGBA", drawn.size, "#151920"), drawn).convert("RGB")


def fits_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize("screen", ["desktop", "phone"])
@pytest.mark.parametrize("game", GAMES)
def test_a_replay_plays_steps_and_scrubs_by_mouse_or_touch(visit, folder, game, screen):
    assert (folder / f"{game}.html").stat().st_size < 1 << 20
    page = visit(f"{game}.html", screen, reduced_motion="reduce")

    def press(name, **where):
        control = page.get_by_label(name, exact=True).or_(page.get_by_text(name, exact=True))
        control.tap(**where) if screen == "phone" else control.click(**where)

    start, steps = picture(page), position(page)[1]
    assert (start.height > start.width) == (screen == "phone")
    assert fits_sideways(page)
    expect(page.get_by_label("Speed", exact=True)).to_be_in_viewport(ratio=1)
    for name in ["Step on", "Step on", "Step on", "Step back"]:
        press(name)
    assert position(page)[0] == 2
    assert picture(page) != start

    box = page.get_by_label("Timeline").bounding_box()
    press("Timeline", position={"x": 0.6 * box["width"], "y": box["height"] / 2})
    assert 0.35 * steps < position(page)[0] < 0.85 * steps
    press("Rewind")
    assert position(page)[0] == 0
    assert picture(page) == start

    press("Play")
    expect(page.locator(".count")).not_to_contain_text(" 0 of")
    press("Pause")
    paused = picture(page)
    page.wait_for_timeout(300)
    assert picture(page) == paused
    page.get_by_label("Speed", exact=True).select_option("64")
    press("Play")
    expect(page.locator(".count")).to_contain_text(f"{steps} of {steps}", timeout=60_000)
    expect(page.get_by_text("Play", exact=True)).to_be_visible()


def test_a_replay_starts_by_itself_and_takes_keys(visit):
    page = visit("shuffleboard.html")
    expect(page.locator(".count")).not_to_contain_text(" 0 of")
    for key in ["Space", "r", "ArrowRight", "ArrowRight", "ArrowLeft", "ArrowUp"]:
        page.keyboard.press(key)
    assert position(page)[0] == 1
    expect(page.get_by_label("Speed", exact=True)).to_have_value("2")
    page.keyboard.press("End")
    assert position(page)[0] == position(page)[1]


@pytest.mark.parametrize("game", GAMES)
def test_a_page_shows_what_a_picture_does(visit, plyground, folder, game):
    plyground("replay", f"{game}.json", "--at", "3", "--out", f"{game}.png")
    page = visit(f"{game}.html", reduced_motion="reduce")
    page.set_viewport_size({"width": 1024, "height": 900})
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    difference = ImageChops.difference(picture(page), Image.open(folder / f"{game}.png"))
    assert max(ImageStat.Stat(difference).mean) < 1.5
    # Any block of 16 pixels a side, so that one missing sprite shows. A browser moves letters a little.
    assert max(most for _, most in difference.reduce(16).getextrema()) < 64


def test_names_stay_text(visit, plyground, folder):
    (folder / "roster.txt").write_text("".join(f"{name}\t{n}\tsmart\n" for n, name in enumerate(HOSTILE)))
    (folder / "<b>.toml").write_text('game = "rps"\ntrials = 3\nparams.roster = "roster.txt"')
    plyground("sweep", "<b>.toml", "--out", "hostile")
    plyground("replay", "hostile", "--out", "hostile.html")
    replay = (folder / "platformer.json").read_text().replace('"steady"', f'"{HOSTILE[0]}"')
    (folder / "renamed.json").write_text(replay)
    plyground("replay", "renamed.json", "--out", "renamed.html")

    for name in ["hostile.html", "hostile/report.html"]:
        page = visit(name)
        words = page.locator("canvas").first.get_attribute("aria-label")
        assert all(hostile[:12] in words for hostile in HOSTILE), words
        expect(page.locator("img, b")).to_have_count(0)
    page = visit("renamed.html")
    expect(page.locator("header")).to_contain_text(HOSTILE[0])
    assert HOSTILE[0] in page.title()


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_a_report_has_a_typical_run_and_the_worst_and_sorts_its_tables(visit, plyground, screen):
    plyground("sweep", "depth", "--set", "d=6,12", "--set", "k=4,6", "--set", "trials=5", "--out", "depth")
    page = visit("depth/report.html", screen)
    assert fits_sideways(page)
    expect(page.locator(".runs h3")).to_have_text(["A typical run of the best cell", "Its worst run"])
    typical, worst = page.locator(".player").all()
    worst.get_by_text("Play", exact=True).click()
    expect(worst.locator(".count")).not_to_contain_text(" 0 of")
    typical.press("ArrowRight")
    assert position(typical)[0] == 1

    assert "`" not in page.inner_text("main")
    expect(page.locator("dl").first).to_contain_text("how far the agent looks ahead")
    plot = page.locator("figure svg").first
    assert plot.bounding_box()["width"] > 0.9 * min(float(plot.get_attribute("width")), 1100)

    table = page.locator("table").first
    table.get_by_text("watch").nth(5).click()
    plyground(*table.locator("code").nth(5).inner_text().replace(" . ", " depth ").split()[1:])
    table.get_by_role("button", name="cell", exact=True).click()
    expect(table.locator("tbody td:first-child")).to_have_text([str(cell) for cell in range(7, -1, -1)])


def test_a_turned_phone_shows_the_whole_picture_and_the_controls(visit):
    page = visit("shuffleboard.html", "turned phone")
    for part in ["canvas", ".controls"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_space_presses_the_focused_button_and_page_keys_go_by_rounds(visit):
    page = visit("rps.html", reduced_motion="reduce")
    steps = []
    for key in ["PageDown", "PageDown", "PageUp"]:
        page.keyboard.press(key)
        steps.append(position(page)[0])
    assert 1 < steps[0] == steps[2] < steps[1]
    page.get_by_label("Rewind").press("Space")
    assert position(page)[0] == 0
    expect(page.get_by_text("Play", exact=True)).to_be_visible()
