"""The report for referees, in Chromium."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, expect, sync_playwright

MARKUP = "</code></td><img src=x onerror=alert(1)><script>alert(2)</script> & more"


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu", "--disable-quic"]
        )


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    """A page that fails the test if it loads anything more, or complains."""
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    requests: list[str] = []
    complaints: list[str] = []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    yield page
    page.close()
    assert (len(requests), complaints) == (1, [])


def show(page: Page, statproof: str, project: Path, *arguments: str) -> None:
    done = subprocess.run([statproof, *arguments, "--format", "html"], cwd=project, capture_output=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    (project / "report.html").write_bytes(done.stdout)
    page.goto((project / "report.html").as_uri())


def test_claims_and_reasons_come_first(page: Page, statproof: str, project: Path) -> None:
    show(page, statproof, project, "proof", "doses.py")
    expect(page.locator(".unit .verdict")).to_have_text("verified")
    expect(page.locator("table.claims")).to_contain_text("Bonferroni")
    expect(page.get_by_role("cell", name="patients were randomised")).to_be_in_viewport()


def test_the_tree_folds_and_links_into_the_source(page: Page, statproof: str, project: Path) -> None:
    show(page, statproof, project, "proof", "doses.py")
    link = page.locator(".premises").get_by_role("link", name="line 13").first
    link.click()
    expect(page.locator(".line:target")).to_contain_text("p_high = stats.ttest_ind(high, placebo)")
    expect(page.locator(".line:target")).to_be_in_viewport()
    page.locator("summary .rule").first.click()
    expect(link).to_be_hidden()


def test_source_text_stays_text(page: Page, statproof: str, project: Path) -> None:
    text = (project / "doses.py").read_text().replace("patients were randomised", MARKUP)
    (project / "<b>doses.py").write_text(text)
    show(page, statproof, project, "proof", "<b>doses.py")
    expect(page.locator("img, script, b")).to_have_count(0)
    expect(page.get_by_role("cell", name=MARKUP)).to_be_visible()
    assert page.locator(".line").all_text_contents() == text.splitlines()


def test_a_phone_needs_no_sideways_scrolling(page: Page, statproof: str, project: Path) -> None:
    page.set_viewport_size({"width": 390, "height": 800})
    show(page, statproof, project, "proof", "pooled.py")
    expect(page.locator(".finding.error")).to_contain_text("missing-assumption")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_run_shows_the_data_by_group(page: Page, statproof: str, project: Path) -> None:
    data = ["--arg=placebo=[1, 2, 3, 4, 5]", "--arg=low=[2, 4, 6, 8]", "--arg=high=[11, 12, 13]"]
    show(page, statproof, project, "run", "doses.py", "--function=any_dose", *data)
    expect(page.locator("table.history tbody tr")).to_have_count(2)
    figure = page.get_by_role("img", name="The data by group").last
    expect(figure).to_contain_text("n = 3")
    high, placebo = (box.bounding_box() for box in figure.locator(".box").all())
    assert high and placebo
    # The quartiles are 11.5 and 12.5, and 2 and 4.
    assert (high["x"] - placebo["x"]) / (placebo["width"] - high["width"]) == pytest.approx(9.5, rel=0.02)


def test_a_simulation_plots_selected_pvalues_above_the_diagonal(page: Page, statproof: str, project: Path) -> None:
    (project / "best.py").write_text((project / "doses.py").read_text().replace("2 * min", "min"))
    show(page, statproof, project, "test", "best.py")
    expect(page.locator("figure .verdict")).to_have_text("falsified")
    points = [point.split(",") for point in (page.locator(".curve").first.get_attribute("points") or "").split()]
    bottom, middle, top = (float(points[index][1]) for index in (0, len(points) // 2, -1))
    assert (bottom - middle) / (bottom - top) > 0.65


def test_a_run_shows_what_was_dropped_and_what_is_claimed(page: Page, statproof: str, project: Path) -> None:
    (project / "d.csv").write_text("a,b,c\n1,2,11\n2,4,12\n3,,14\n5,7,15\n")
    data = ["--arg=placebo=d.csv:a", "--arg=low=d.csv:b", "--arg=high=d.csv:c"]
    show(page, statproof, project, "run", "doses.py", "--function=any_dose", *data)
    expect(page.locator(".finding.warning")).to_contain_text("d.csv:b: dropped 1 of 4 rows")
    claimed = page.locator("table.conclusions td").nth(1).inner_text()
    least = min(map(float, page.locator("table.history td:nth-child(6)").all_inner_texts()))
    assert float(claimed) == pytest.approx(2 * least, rel=1e-3)


def test_only_the_terms_that_the_page_uses_are_explained(page: Page, statproof: str, project: Path) -> None:
    show(page, statproof, project, "proof", "doses.py")
    terms = set(page.locator("dt").all_inner_texts())
    assert terms >= {"verified", "belief", "sampled", "or"}
    assert not terms & {"refuted", "fdr", "closure"}


def test_a_whole_study_has_a_readable_table(page: Page, statproof: str, repository: Path, project: Path) -> None:
    show(page, statproof, project, "proof", str(repository / "examples/trial/trial.py"))
    assert 0 < max(map(len, page.locator("table.claims td").all_inner_texts())) < 250


def test_tests_that_a_role_sets_aside_are_listed(page: Page, statproof: str, repository: Path, project: Path) -> None:
    show(page, statproof, project, "proof", str(repository / "examples/experiment/experiment.py"))
    expect(page.locator("table.assumptions")).to_contain_text("role exploratory")
