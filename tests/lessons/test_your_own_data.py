"""Lesson 09 on a student's own files, with one line changed, and the numbers in its prose."""

import contextlib
import io
from unittest import mock

import jupytext
import numpy as np
import pytest
from scipy.stats import hypergeom
from sklearn.metrics import f1_score

from coursekit.course import our_course
from coursekit.figures import showing
from coursekit.reference import macro_f1, paired_bootstrap
from tests.exercises.answers import run_cell
from tests.exercises.your_own_data.right_answers import RIGHT


def worked_on(rows, folder):
    """The lesson's variables after a run on answers that return lists, as a student's may."""
    lines = [f"{text},{label}\n" for text, label in [("text", "label"), *rows]]
    (folder / "mine.csv").write_text("".join(lines), encoding="utf-8")
    namespace = run_cell("")
    with (
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()) as printed,
        mock.patch.multiple(showing, _render=mock.DEFAULT, _png=mock.DEFAULT, display=mock.DEFAULT),
    ):
        for cell in jupytext.read(our_course().source(our_course().lesson("09"))).cells:
            if "exercise" in cell.metadata.get("tags", ()):
                run_cell(RIGHT[cell.source.split()[-1]][0], namespace)
            elif cell.cell_type == "code" and "review_bag" not in cell.source:  # not on their data
                run_cell(cell.source.replace('load("news"', 'load("mine.csv"'), namespace)
    assert "Running on the reference" not in printed.getvalue()
    return {**namespace, "printed": printed.getvalue()}


@pytest.mark.parametrize(
    ("sizes", "rounds", "models"),
    [([2, 1], 2, 7), ([12, 6, 2, 1], 5, 10), ([4] * 13, 5, 8), ([3000, 400], 1, 7)],
)
def test_it_runs_on_files_of_any_size_and_number_of_classes(tmp_path, sizes, rounds, models):
    rows = [(f"word{k} item{i}", f"c{k}") for k, size in enumerate(sizes) for i in range(size)]
    lesson = worked_on(rows, tmp_path)
    assert (len(lesson["rounds"]), len(lesson["scores"])) == (rounds, models)
    assert lesson["scores"][lesson["winner"]][0] == pytest.approx(lesson["theirs"])
    assert all(not set(train) & set(held) for train, held in lesson["rounds"])
    assert not set(lesson["docs"]) & set(lesson["data"].test.docs)
    assert "too few disagreements" in lesson["printed"]


def test_the_help_desk():
    table = np.array([[76, 4, 0], [6, 9, 0], [2, 2, 1]])
    gold, predicted = np.divmod(np.repeat(range(9), table.ravel()), 3)
    assert f1_score(gold, predicted, average=None).round(3).tolist() == [0.927, 0.6, 0.333]
    assert f1_score(gold, predicted, average="micro") == pytest.approx(0.86)

    def fixed(i, j):
        return table + np.outer(np.eye(3)[i], np.eye(3)[i] - np.eye(3)[j])

    errors = [(0, 1), (1, 0), (2, 0), (2, 1)]
    assert max(errors, key=lambda cell: macro_f1(fixed(*cell))) == (2, 1)
    predicted[np.flatnonzero((gold == 2) & (predicted == 1))[0]] = 2
    assert f1_score(gold, predicted, average=None)[2].round(2) == 0.57


def test_one_random_split_in_ten_has_no_spam():
    assert round(hypergeom.pmf(0, 100, 10, 20), 1) == 0.1


def test_only_the_first_resample_in_the_table_counts():
    a, b = np.array([[1, 1, 1, 0, 1], [0, 0, 1, 1, 1]])
    rows = np.array([np.repeat(range(5), times) for times in ([2, 1, 0, 0, 2], [0, 1, 1, 2, 1])])
    assert (a[rows].sum(axis=1).tolist(), b[rows].sum(axis=1).tolist()) == ([5, 3], [2, 4])
    assert paired_bootstrap(a, b, rows) == 0.5
