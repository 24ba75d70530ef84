"""The whole course's site, built once. Python is slow to start, so the tests share one tab."""

import json
import re
import zipfile
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup, SoupStrainer
from playwright.sync_api import expect

from coursekit import solution
from coursekit.cli import main
from coursekit.course import our_course
from coursekit.problems.choosing import kinds_of
from coursekit.site.chapters import needs_corpus
from tests.site.parity import both_verdicts, grade_and_diagnosis
from tests.site.reading import PHONE, Reader, chromium, graded, needs_a_browser, serving

pytestmark = needs_a_browser
COURSE = our_course()
CHAPTER = "04_sigmoid.html"
RIGHT = "def sigmoid(z):\n    return 1 / (1 + np.exp(-z))"
WRONG = "def sigmoid(z):\n    return 1 / (1 + np.exp(z))"
WRITTEN = "Both weights are $\\log 3$.\n\n<b>Naïve</b> Bayes counts the word twice. ☃"


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    return tmp_path_factory.mktemp("www")


@pytest.fixture(scope="module")
def site(www):
    with serving(www) as host:
        address = f"{host}my%20class/book/"
        assert main(["site", "--out", str(www / "my class/book"), "--url", address]) == 0
        yield address


@pytest.fixture(scope="module")
def out(www, site):
    return www / "my class/book"


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def shared_tab(browser, site):
    reader = Reader(browser, site)
    reader.open(CHAPTER)
    return reader


@pytest.fixture
def working(shared_tab):
    yield shared_tab
    assert shared_tab.faults == []


@pytest.fixture
def new_reader(browser, site):
    readers = []

    def make(*device, **options):
        readers.append(Reader(browser, site, *device, **options))
        return readers[-1]

    yield make
    for reader in readers:
        reader.context.close()
        assert reader.faults == []


def second_tab(reader, name=CHAPTER):
    tab = reader.context.new_page()
    tab.goto(reader.site + name)
    return tab


def test_every_notebook_is_a_chapter_with_all_of_its_tasks(out):
    for lesson in COURSE.lessons:
        page = (out / f"{lesson.name}.html").read_text("utf-8")
        cells = nbformat.read(COURSE.student_notebook(lesson), 4).cells
        tags = [tag for cell in cells for tag in cell.metadata.get("tags", ())]
        practice = [c for c in cells if re.search(r"^practice\(", c.source, re.MULTILINE)]
        assert re.findall(r'id="exercise-(\w+)" role', page) == [e.id for e in lesson.exercises]
        assert page.count('class="quiz task"') == tags.count("quiz")
        assert page.count('class="written task"') == tags.count("answer")
        assert page.count('class="practice task"') == len(practice)
        elsewhere = [e for e in lesson.exercises if needs_corpus(e, lesson)]
        assert page.count('data-action="check"') == len(lesson.exercises) - len(elsewhere)
        assert page.count('class="elsewhere"') == len(elsewhere)
        assert not re.findall(r"<code>[^<]*\\[a-z]+[^<]*</code>", page), "a formula is not drawn"


def test_every_link_and_picture_leads_somewhere(out):
    texts = {file.name: file.read_text("utf-8") for file in out.glob("*.html")}
    assert {"index.html", "glossary.html", "practice.html"} <= texts.keys()
    for name, text in texts.items():
        for tag, address in re.findall(r'<(\w+) [^>]*?(?:href|src)="([^"]*)"', text):
            parts = urlsplit(address)
            if parts.scheme:
                assert tag == "a", (name, address)
                continue
            target = unquote(parts.path) or name
            assert (out / target).is_file(), (name, address)
            assert not parts.fragment or f'id="{unquote(parts.fragment)}"' in texts[target], address
        for picture in BeautifulSoup(text, "html.parser", parse_only=SoupStrainer("img"))("img"):
            assert len(picture["alt"]) > 20, name


def test_the_notebooks_install_the_package_that_the_site_carries(out, site):
    [wheel] = out.glob("*.whl")
    assert "coursekit/_lessons/notebooks/04_sigmoid.ipynb" in zipfile.ZipFile(wheel).namelist()
    for lesson in COURSE.lessons:
        first, *rest = nbformat.read(out / f"notebooks/{lesson.name}.ipynb", 4).cells
        assert f'%pip install --quiet "{site}{wheel.name}"' in first.source
        assert rest == nbformat.read(COURSE.student_notebook(lesson), 4).cells


def test_reading_searching_and_a_quiz_need_no_python(new_reader):
    reader = new_reader(color_scheme="dark")
    page = reader.open("index.html")
    page.get_by_role("textbox", name="Search").fill("discriminative")
    reader.press("Enter")
    page.locator("ul.search a", has_text="The sigmoid").first.press("Enter")
    expect(page.locator(".cm-content").first).to_be_attached()
    assert page.locator("math").first.bounding_box()["width"] > 5
    background = "getComputedStyle(document.body).backgroundColor"
    assert max(map(int, re.findall(r"\d+", page.evaluate(background)))) < 50

    quiz = page.locator(".quiz").first
    quiz.get_by_role("button").first.focus()
    reader.press("Tab", "Space")
    expect(quiz).to_contain_text("B is not it.")
    reader.press("Shift+Tab", "Enter")
    page.reload()
    expect(quiz).to_contain_text("A is right.")
    assert not [url for url in reader.requested if re.search("pyodide|numpy-", url)]


def test_a_phone_shows_pages_at_its_width_and_the_keyboard_opens_the_menu(new_reader, out):
    reader = new_reader(PHONE)
    for name in ("index.html", "practice.html", "06_softmax.html"):
        page = reader.open(name)
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, name
    editor = page.locator(".cm-scroller").first
    assert editor.evaluate("(editor) => editor.scrollWidth <= editor.clientWidth")
    for button in page.locator(".exercise").first.get_by_role("button").all():
        assert button.bounding_box()["height"] >= 44
    reader.press("Tab", "Space")
    expect(page.locator(".sidebar-tree").get_by_role("link", name="Glossary")).to_be_visible()


def test_with_no_storage_and_no_python_the_page_says_so_and_still_downloads(new_reader, tmp_path):
    reader, code = new_reader(), "def classify_reviews(a, b, texts):\n    return b[:1] * len(texts)"
    reader.context.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    reader.context.route("**/_runtime/{pyodide,numpy}**", lambda route: route.abort())
    page = reader.open("03a_project_naive_bayes.html")
    expect(page.locator("[role=alert]")).to_contain_text("cannot be saved")
    assert "Python could not be loaded" in reader.check("NaiveBayesClassifier", "class A: pass")
    expect(reader.exercise("classify_reviews")).to_contain_text("run it in Jupyter or Colab")
    reader.write("classify_reviews", code)
    cells = nbformat.read(reader.download(tmp_path), 4).cells
    assert {code, "class A: pass"} <= {cell.source for cell in cells}


def test_an_exercise_by_keyboard_alone(working):
    box = working.exercise("sigmoid")
    working.write("sigmoid", "")
    working.page.keyboard.type("def sigmoid(z):\nreturn 1 / (1 + np.exp(z))")
    assert working.code("sigmoid") == WRONG  # the editor indents, and closes brackets
    working.press("Escape", "Tab", "Enter")
    expect(box.get_by_role("progressbar", name="Loading Python")).to_be_visible()
    expect(box).to_contain_text("the curve is the wrong way round")
    expect(box).to_contain_text("One change to line 2")
    working.press("Tab", "Enter")
    expect(box).to_contain_text(COURSE.exercises["sigmoid"].hints[0])
    working.press("Tab", "Enter")
    expect(box.locator(".help pre").last).to_have_text(solution("sigmoid").code)
    reply = working.check("sigmoid", f"{RIGHT}\nprint('<i>', sigmoid(0))")
    assert "<i> 0.5" in reply and "passed (2 of 2 points)" in reply


def test_work_survives_is_graded_the_same_and_loads_back(working, tmp_path):
    lesson = COURSE.lesson("04")
    answers = {each.id: solution(each.id).code for each in lesson.exercises[:-1]}
    answers["sigmoid"] = WRONG
    replies = {name: working.check(name, code) for name, code in answers.items()}
    scores = {name: float(re.search(r"\(([\d.]+) of", text)[1]) for name, text in replies.items()}
    assert 0 == scores["sigmoid"] < sum(scores.values())
    working.page.locator(".written textarea").first.fill(WRITTEN)

    with second_tab(working) as tab:
        expect(tab.locator("#exercise-sigmoid .cm-line").last).to_have_text(WRONG.split("\n")[1])
        expect(tab.locator("#exercise-sigmoid")).to_contain_text("wrong way round")
        expect(tab.locator(".written textarea").first).to_have_value(WRITTEN)
        tab.goto(working.site)
        expect(tab.locator(f"[data-name='{lesson.name}']")).to_have_text("3 of 5 passed")

    file = working.download(tmp_path / "hand-ins")
    nbformat.validate(nbformat.read(file, 4))
    [student] = graded(file)["students"].values()
    assert {name: student["exercises"][name]["score"] for name in scores} == scores
    assert student["exercises"][lesson.exercises[-1].id]["status"] == "unattempted"
    assert "Bayes counts the word twice." in (tmp_path / "marks/marking/all.html").read_text(
        "utf-8"
    )
    assert student["problems"] == []

    working.exercise("sigmoid").get_by_role("button", name="Reset").press("Enter")
    assert "raise NotImplementedError" in working.code("sigmoid")
    working.page.locator(".written textarea").first.fill("Something else")
    expect(working.load(file)).to_contain_text("Loaded 4 exercises and 1 written answer")
    expect(working.exercise("sigmoid")).to_contain_text("wrong way round")
    expect(working.page.locator(".written textarea").first).to_have_value(WRITTEN)
    working.wait()

    file.write_text("%PDF-1.7")
    expect(working.load(file)).to_contain_text("not a notebook")
    assert working.code("sigmoid") == WRONG


@pytest.mark.parametrize("lesson", COURSE.lessons, ids=lambda lesson: lesson.name)
def test_solutions_and_a_sample_of_mistakes_get_the_native_verdicts(working, lesson):
    if not working.page.workers:
        working.check("sigmoid", RIGHT)
    native, in_page = both_verdicts(working.page.workers[0], lesson, most_mistakes=1)
    for label, verdict in native.items():
        assert grade_and_diagnosis(in_page[label]) == grade_and_diagnosis(verdict), label
        assert (verdict["status"] == "passed") == label.endswith("solution"), label
        if label.endswith("solution"):
            assert in_page[label]["message"] == verdict["message"], label
            assert "given a right" not in verdict["message"], label


def test_an_endless_loop_is_stopped_and_the_page_lives_on(working):
    box, clock = working.exercise("sigmoid"), working.page.clock
    clock.install(time=0)
    clock.pause_at(3600)  # so that the page's own limit passes only when the test says so
    reply = working.check("sigmoid", "def sigmoid(z):\n    while True:\n        z = z + 1")
    assert "ran out of time" in reply and "in sigmoid" in reply

    working.write("sigmoid", "import itertools\nsum(itertools.count())")  # a line without end
    working.press("Shift+Enter")
    expect(box).to_contain_text("Checking…")
    clock.run_for(1000)
    expect(box.get_by_role("button", name="Stop")).to_be_visible()
    working.page.locator(".written textarea").first.fill("The page still listens.")
    clock.fast_forward(20_000)
    expect(box).to_contain_text("a far larger calculation")
    assert "passed" in working.check("sigmoid", RIGHT)


def test_a_practice_problem_at_phone_width(working):
    page = working.page
    page.set_viewport_size(PHONE["viewport"])
    box = page.locator(".practice")
    box.get_by_role("button", name="Start").press("Enter")
    expect(box.get_by_label("Your answer")).to_be_focused()
    stored = "Object.entries(localStorage).find(([key]) => key.endsWith('{}'))[1]"
    shown = json.loads(page.evaluate(stored.format("practice/0")))
    [kind] = [each for each in kinds_of("04") if each.id == shown["kind"]]
    problem = kind.make(shown["seed"])
    expect(page.locator(".asked")).to_have_text(problem.question)

    for answer in ("no idea", f"{problem.slips[0].value:.9g}", f"{problem.answer:.9g}"):
        box.get_by_label("Your answer").fill(answer)
        working.press("Enter")
        expect(page.locator(".practice .reply")).to_contain_text(problem.mark(answer).message)
    assert json.loads(page.evaluate(stored.format("practice/results"))) == {kind.id: [False]}
    box.get_by_role("button", name="Show a step").press("Enter")
    page.reload()
    expect(page.locator(".steps li")).to_have_text([problem.steps[0]])
    assert page.evaluate("document.documentElement.scrollWidth") == 360
