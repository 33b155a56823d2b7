"""The part of a sweep's page that has its levels."""

import random

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>.txt"
COLUMNS = 200


def level(chance, gap):
    """Scattered bricks and coins over a floor that has a gap of this width from column 100."""
    sky = ["".join(chance.choices("-So", [30, 2, 1], k=COLUMNS)) for _ in range(6)]
    floor = ("X" * 100 + "-" * gap).ljust(COLUMNS, "X")
    return "\n".join([*sky, *["-" * COLUMNS] * 7, "M".ljust(COLUMNS - 1, "-") + "F", floor, floor])


@pytest.fixture(scope="module")
def report(folder, plyground):
    (folder / "thousand").mkdir()
    chance = random.Random(1)
    for number in range(999):
        (folder / "thousand" / f"{number}.txt").write_text(level(chance, 2))
    (folder / "thousand" / MARKUP).write_text(level(chance, 30))
    (folder / "thousand.toml").write_text(
        "game = 'platformer'\nparams = { level = 'thousand', d = 24 }\nsweep.agent = ['steady', 'lookahead']"
    )
    plyground("sweep", "thousand.toml", "--out", "by level")
    return "by level/report.html"


def test_a_thousand_levels_make_a_small_page(folder, report):
    assert (folder / report).stat().st_size < 10 << 20


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_the_hardest_level_comes_first_with_a_mark_where_its_runs_ended(visit, report, screen):
    page = visit(report, screen)
    hardest = page.locator("article").first
    expect(hardest.locator("h3")).to_have_text(MARKUP)
    expect(hardest).to_contain_text("2 pit")
    drawn, mark = (hardest.locator(part).first.bounding_box() for part in ("svg", "use"))
    assert 100 <= (mark["x"] + mark["width"] / 2 - drawn["x"]) / drawn["width"] * COLUMNS <= 130
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_the_table_has_every_level_by_agent_and_sorts(visit, report):
    table = visit(report).locator("table").first
    expect(table.locator("tbody tr")).to_have_count(1000)
    expect(table.locator("td").first).to_have_text(MARKUP)
    table.locator("th", has_text="steady").click()
    expect(table.locator("td").first).not_to_have_text(MARKUP)
