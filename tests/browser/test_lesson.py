"""A student's first hour, in one JupyterLab. The tests share its notebook, and run in order."""

import json
import re
import subprocess
import sys
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from tests.browser.lab import CHROMIUM, RIGHT_SIGMOID, WRONG_SIGMOID, browsing, serving

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="there is no chromium on PATH")
LESSON = "04_sigmoid.ipynb"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("student")
    # Another project's Python, registered under the usual name, must not be the one that runs.
    stranger = folder / "data" / "kernels" / "python3"
    stranger.mkdir(parents=True)
    spec = {"argv": ["no-such-python"], "display_name": "Python 3", "language": "python"}
    (stranger / "kernel.json").write_text(json.dumps(spec))
    return folder


@pytest.fixture(scope="module")
def address(home):
    with serving(home) as printed:
        yield printed


@pytest.fixture(scope="module")
def lab(address):
    with browsing(address) as opened:
        yield opened


@pytest.fixture(scope="module")
def lesson(lab):
    lab.open(LESSON)
    lab.run_all()
    return lab


def test_the_server_asks_for_its_token(address):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(address.partition("/lab")[0] + "/api/contents")


def test_the_first_lesson_opens_with_its_stored_outputs_in_their_style(lab):
    expect(lab.notebook.locator("h1")).to_contain_text("00")
    expect(lab.notebook.locator("mjx-container").first).to_be_attached()
    expect(lab.notebook.locator(".jp-RenderedImage img").first).to_be_attached()
    expect(lab.notebook.locator(".coursekit-card").first).to_have_css("border-left-width", "4px")


def test_the_untouched_lesson_runs(lesson):
    expect(lesson.output("check(sigmoid)")).to_contain_text("not attempted")
    expect(lesson.output("progress(")).to_contain_text("0 of 5 exercises passed")
    expect(lesson.notebook.locator('[data-mime-type$="stderr"]')).to_have_count(0)


def test_a_quiz_gives_the_reason_for_each_choice(lesson):
    quiz = lesson.notebook.locator(".jp-OutputArea", has_text="Which could write a new review?")
    quiz.get_by_role("button", name="B", exact=True).click()
    expect(quiz.get_by_role("status")).to_contain_text(re.compile("B is not it.*It has only P"))
    quiz.get_by_role("button", name="A", exact=True).click()
    expect(quiz.get_by_role("status")).to_contain_text("A is right")


def test_a_slider_redraws_its_figure(lesson):
    widget = lesson.output("explore_boundary(")
    picture = widget.locator(".widget-html img")
    before = picture.get_attribute("src")
    widget.get_by_role("slider").first.press("End")
    expect(picture).not_to_have_attribute("src", before)
    expect(picture).to_be_visible()
    assert picture.evaluate("async image => (await image.decode(), image.naturalWidth)") > 300


def test_a_mistake_is_named_then_mended_and_the_saved_file_scores_the_same(lesson, home):
    verdict = lesson.answer("sigmoid", WRONG_SIGMOID)
    expect(verdict).to_contain_text("sigmoid: not yet (0 of")
    expect(verdict).to_contain_text(re.compile(r"sign.*sigmoid\(.*yours.*expected", re.DOTALL))

    verdict = lesson.answer("sigmoid", RIGHT_SIGMOID)
    expect(verdict).to_contain_text("sigmoid: passed")
    lesson.run("progress(")
    expect(lesson.output("progress(")).to_contain_text("1 of 5 exercises passed")
    shown = re.search(r"\d+ of \d+ points", lesson.output("progress(").inner_text())[0]

    lesson.command("docmanager:save")
    command = [sys.executable, "-m", "coursekit", "check", LESSON]
    printed = subprocess.check_output(command, cwd=home / "my-workbook", text=True)
    assert printed.startswith(f"{LESSON}: {shown}")
    assert verdict.locator("strong").inner_text().removeprefix("✓ ") in printed


def test_the_terminal_knows_the_coursekit_command(lab):
    lab.command("terminal:create-new")
    lab.page.wait_for_function(
        "jupyterapp.shell.currentWidget.content.session?.connectionStatus == 'connected'"
    )
    terminal = lab.page.locator(".jp-Terminal textarea")
    terminal.press_sequentially("coursekit start --fresh 04")
    terminal.press("Enter")
    expect(lab.page.locator(".jp-DirListing-item", has_text="04_sigmoid-fresh")).to_be_visible()
