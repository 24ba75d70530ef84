"""`coursekit start` as far as JupyterLab's door. tests/browser goes through it."""

from pathlib import Path

import nbformat
import pytest
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary

from coursekit.cli import main
from coursekit.course import our_course

ORIGINALS = our_course().root / "notebooks"
LESSON = "04_sigmoid.ipynb"


@pytest.fixture(autouse=True)
def launches(tmp_path, monkeypatch):
    """The options of each JupyterLab that would have been opened."""
    monkeypatch.chdir(tmp_path)
    for name in ("PATH", "JUPYTER_PREFER_ENV_PATH", "JUPYTER_SERVER_ROOT"):
        monkeypatch.setenv(name, "")  # so that they are put back afterwards
    opened = []
    monkeypatch.setattr(LabApp, "launch_instance", opened.append)
    return opened


def contents(folder):
    return {file.name: file.read_bytes() for file in Path(folder).glob("*.ipynb")}


def test_every_lesson_is_copied_and_nothing_is_opened(launches):
    assert main(["start", "--copy-only"]) == 0
    assert len(contents("my-workbook")) == len(our_course().lessons)
    assert contents("my-workbook") == contents(ORIGINALS)
    assert launches == []


def test_work_is_kept_and_a_deleted_lesson_comes_back():
    main(["start", "term 1/мои", "--copy-only"])
    folder = Path("term 1/мои")
    (folder / LESSON).write_bytes(b"my work")
    (folder / "05_ce_gradient.ipynb").write_bytes(b"")
    (folder / "06_softmax.ipynb").unlink()
    main(["start", str(folder), "--copy-only"])
    assert contents(folder) == contents(ORIGINALS) | {
        LESSON: b"my work",
        "05_ce_gradient.ipynb": b"",
    }


def test_fresh_copies_go_beside_the_old_ones(launches):
    main(["start", "work", "--copy-only"])
    Path("work", LESSON).write_bytes(b"first try")
    main(["start", "work", "--copy-only", "--fresh", "4"])
    Path("work/04_sigmoid-fresh.ipynb").write_bytes(b"second try")
    main(["start", "work", "--fresh", LESSON])
    assert {name: text for name, text in contents("work").items() if name[:2] == "04"} == {
        LESSON: b"first try",
        "04_sigmoid-fresh.ipynb": b"second try",
        "04_sigmoid-fresh-2.ipynb": (ORIGINALS / LESSON).read_bytes(),
    }
    assert "--LabApp.default_url=/lab/tree/04_sigmoid-fresh-2.ipynb" in launches[0]


def test_in_jupyterlabs_terminal_it_uses_that_folder_and_that_server(launches, monkeypatch):
    main(["start", "work", "--copy-only"])
    monkeypatch.chdir("work")
    monkeypatch.setenv("JUPYTER_SERVER_ROOT", str(Path().resolve()))
    assert main(["start", "--fresh", "04"]) == 0
    assert Path("04_sigmoid-fresh.ipynb").exists()
    assert not Path("my-workbook").exists()
    assert launches == []


def test_the_first_lesson_opens_and_options_are_passed_on(launches):
    main(["start", "--no-browser", "--port", "9001", "--jupyter", "--ip", "127.0.0.1"])
    [options] = launches
    assert f"--ServerApp.root_dir={Path('my-workbook').resolve()}" in options
    assert "--LabApp.default_url=/lab/tree/00_text_as_data.ipynb" in options
    assert options[-4:] == ["--no-browser", "--port=9001", "--ip", "127.0.0.1"]


def test_our_copies_are_trusted_and_a_strangers_notebook_is_not():
    stranger = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1")])
    Path("work").mkdir()
    nbformat.write(stranger, Path("work", LESSON))
    main(["start", "work", "--copy-only"])
    with NotebookNotary() as notary:
        assert notary.check_signature(nbformat.read("work/06_softmax.ipynb", as_version=4))
        assert not notary.check_signature(stranger)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--fresh", "99"], "no lesson '99'"),
        (["notes.txt"], "is a file"),
        ([str(ORIGINALS)], "the course's own files"),
        (["--course", "missing.py"], "does not exist"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(arguments, cause, capsys):
    Path("notes.txt").write_text("notes")
    assert main(["start", *arguments]) == 1
    assert cause in capsys.readouterr().err
    assert [file.name for file in Path().iterdir()] == ["notes.txt"]
