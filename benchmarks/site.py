"""How long the website makes a reader wait, in Chromium on loopback.

    python benchmarks/site.py [--runs 3]

The first check is timed in a new browser, from the press of Check, with nothing fetched before it.
Later checks are those of each exercise's solution, in a chapter whose Python has started. Each
follows a click in its editor and a pause, in which the page makes the exercise's cases, and is then
repeated. A time ends when the verdict is in the page.
"""

import argparse
import json
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page

sys.path.insert(0, str(Path(__file__).parents[1]))

from coursekit import solution
from coursekit.checking import Lesson
from coursekit.course import our_course
from coursekit.site.building import write_site
from coursekit.site.chapters import needs_corpus
from tests.site.reading import Reader, chromium, serving

FIRST_SECONDS, LATER_MS = 10, 200  # the targets
TIME_A_CHECK = """(name) => new Promise((resolve) => {
    const box = document.getElementById(`exercise-${name}`), reply = box.querySelector(".reply");
    const start = performance.now();
    new MutationObserver(() => resolve([performance.now() - start, reply.textContent]))
        .observe(reply, { childList: true });
    box.querySelector("[data-action=check]").click();
})"""


def opened(reader: Reader, lesson: Lesson) -> Page:
    """The chapter, with the solutions as saved work: typing them would start Python early."""
    page = reader.open("index.html")
    for exercise in lesson.exercises:
        item = [f"coursekit:1:/:{lesson.name}/code/{exercise.id}", solution(exercise.id).code]
        page.evaluate("([key, code]) => localStorage.setItem(key, JSON.stringify(code))", item)
    reader.open(f"{lesson.name}.html").locator(".cm-content").first.wait_for()
    return page


def milliseconds(page: Page, name: str) -> float:
    elapsed, reply = page.evaluate(TIME_A_CHECK, name)
    assert f"{name}: passed" in reply, reply
    return elapsed


def first_check(site: str) -> tuple[float, float]:
    """The milliseconds until the text is drawn, and those of the first check."""
    with chromium() as browser:
        page = opened(Reader(browser, site), our_course().lesson("04"))
        drawn = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
        return drawn, milliseconds(page, "sigmoid")


def later_checks(site: str) -> tuple[dict[str, float], dict[str, float]]:
    first, again = {}, {}
    with chromium() as browser:
        reader = Reader(browser, site)
        for lesson in our_course().lessons:
            names = [each.id for each in lesson.exercises if not needs_corpus(each, lesson)]
            if names:
                page = opened(reader, lesson)
                reader.exercise(names[0]).get_by_role("button", name="Hint").click()
                reader.wait()
            for name in names:
                reader.exercise(name).locator(".cm-line").first.click()
                page.workers[0].evaluate("0")  # answered when the worker is idle
                first[name], again[name] = milliseconds(page, name), milliseconds(page, name)
    return first, again


def main(runs: int) -> None:
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as site:
        write_site(our_course(), Path(folder))
        home = Path(folder, "index.html").read_text(encoding="utf-8")
        python = json.loads(home.partition('id="python-files">')[2].partition("</script>")[0])
        print(f"Python, NumPy and coursekit: {python['bytes'] / 1e6:.1f} MB, as stored")
        drawn, first = zip(*(first_check(site) for _ in range(runs)))
        print(f"text drawn: median {statistics.median(drawn):.0f} ms")
        print(
            f"first check: median {statistics.median(first) / 1000:.1f} s, at most "
            f"{max(first) / 1000:.1f} s (target {FIRST_SECONDS} s)"
        )
        later = later_checks(site)
    for label, times in zip(("an exercise's first right check", "the same again"), later):
        within = sum(ms <= LATER_MS for ms in times.values())
        median = statistics.median(times.values())
        print(f"{label}: median {median:.0f} ms; {within} of {len(times)} within {LATER_MS} ms")
        for name in sorted(times, key=times.__getitem__, reverse=True)[:5]:
            print(f"    {name:<28}{times[name]:6.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--runs", type=int, default=3, help="of the first check")
    main(parser.parse_args().runs)
