"""The manual's examples run, say what they are shown to say, and link to what exists."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from coursekit.cli import COMMANDS, main, make_parser
from coursekit.course import our_course

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
COMMAND = r"(?:coursekit|python run\.py) "


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run_and_print_what_is_shown(page, tmp_path):
    script = tmp_path / "example.py"
    script.write_text("\n".join(blocks(page, "python")), encoding="utf-8")
    command = [sys.executable, "-X", "utf8", script]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    for shown in blocks(page, "output"):
        assert shown in run.stdout


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_command_examples_run_in_a_workbook_folder(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["start", ".", "--copy-only"]) == 0
    for line in "".join(blocks(page, "console")).splitlines():
        assert main(shlex.split(re.fullmatch(COMMAND + "(.*)", line)[1])) == 0, line


def test_every_command_that_is_mentioned_would_be_accepted():
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    lines = re.findall(rf"(?:^|`){COMMAND}((?:{'|'.join(COMMANDS)}) [^`\n]+)", text, re.M)
    assert len(lines) > 10
    for line in lines:
        make_parser(COMMANDS).parse_args(shlex.split(line))


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example_that_would_be_accepted(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    example = capsys.readouterr().out.partition("example:")[2].strip().splitlines()[0]
    assert shlex.split(example)[:2] == ["coursekit", command]
    make_parser([command]).parse_args(shlex.split(example)[1:])


@each_page
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]*))?\)", page.read_text("utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_lesson_and_page():
    readme, course = PAGES[0].read_text("utf-8"), our_course()
    assert f"{len(course.exercises)} exercises" in readme
    for lesson in course.lessons:
        assert f"[{lesson.id} {lesson.title}](notebooks/{lesson.name}.ipynb)" in readme
    assert all(f"(docs/{page.name})" in readme for page in PAGES[1:])
