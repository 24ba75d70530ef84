import openpyxl
import pytest

from coursekit.errors import CourseError
from tests.instructor.making import (
    CANVAS,
    CANVAS_FILES,
    FIRST,
    FULL,
    ITEM,
    QUESTION,
    result,
    rows_of,
    totals,
    type_marks,
    write_up,
    wrong,
)

HEADER = "student,item,mark,comment\n"


def run(folder, marks=None, answer="Because.", count_written=False):
    """Student 11 answers the question, and 12 fails an exercise and answers nothing."""
    if marks is not None:
        (folder / "out").mkdir(exist_ok=True)
        (folder / "out" / "marks.csv").write_text(marks, encoding="utf-8")
    results = {"11": result(written={QUESTION.id: answer}), "12": result(wrong(FIRST))}
    outcome = write_up(folder, CANVAS_FILES, results, CANVAS, None, count_written)
    return {standing.student: standing for standing in outcome.standings}


def uploaded(folder):
    return {r["ID"]: float(list(r.values())[-1]) for r in rows_of(folder / "out" / "upload.csv")}


def test_the_file_starts_with_a_row_for_each_answer(tmp_path):
    run(tmp_path)
    (row,) = rows_of(tmp_path / "out" / "marks.csv")
    assert (row["student"], row["item"], row["mark"], row["answer"]) == ("11", ITEM, "", "Because.")


def test_written_marks_count_only_on_request(tmp_path):
    marks = f"{HEADER}11,{ITEM},1.5,Nearly\n"
    assert run(tmp_path, marks)["11"].total == FULL == uploaded(tmp_path)["11"]
    assert run(tmp_path, count_written=True)["11"].total == FULL + 1.5 == uploaded(tmp_path)["11"]
    assert "Nearly" in (tmp_path / "out" / "feedback" / "11.html").read_text(encoding="utf-8")


def test_an_answer_that_awaits_marking_is_never_a_zero(tmp_path):
    standings = run(tmp_path, f"{HEADER}11,{ITEM},,Only a comment\n", count_written=True)
    assert standings["11"].total is None
    assert f"Awaits marking: {ITEM}." in standings["11"].remarks
    assert "11" not in uploaded(tmp_path)
    assert uploaded(tmp_path)["12"] == FULL - FIRST.points
    assert rows_of(tmp_path / "out" / "grades.csv")[0]["total"] == ""
    assert run(tmp_path, f"{HEADER}11,{ITEM},0,\n", count_written=True)["11"].total == FULL


def test_overrides(tmp_path):
    standings = run(tmp_path, f"{HEADER}12,{FIRST.id},0.5,\n11,total,1,Late\n13,Total,0,\n")
    assert standings["12"].result.exercises[FIRST.id].score == 0
    assert uploaded(tmp_path) == {
        "": FULL,
        "11": 1,
        "12": FULL - FIRST.points + 0.5,
        "13": 0,
        "14": FULL,
    }
    grades = {row["student"]: row for row in rows_of(tmp_path / "out" / "grades.csv")}
    assert (grades["12"][FIRST.id], grades["11"]["total"]) == ("0.5", "1")


def test_an_override_that_a_better_hand_in_has_overtaken_is_flagged(tmp_path):
    assert (
        "below its automatic score" in run(tmp_path, f"{HEADER}11,{FIRST.id},0,\n")["11"].notes[0]
    )


def test_a_regrade_leaves_a_complete_file_untouched(tmp_path):
    marks = f"Week 7\n\nITEM;Student;Mark;Marker\n{QUESTION.id.replace('.', ',')};011;1,5;me\n"
    assert run(tmp_path, marks)["11"].scores[ITEM] == 1.5
    assert (tmp_path / "out" / "marks.csv").read_text(encoding="utf-8") == marks


def test_new_answers_are_added_below_all_that_was_typed(tmp_path):
    run(tmp_path, f"student;item;mark;comment;marker\n12;{FIRST.id};0,5;- sí;me\n")
    assert (tmp_path / "out" / "marks.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "student;item;mark;comment;marker",
        f"12;{FIRST.id};0,5;'- sí;me",
        f"11;{ITEM};;;",
    ]
    assert run(tmp_path)["12"].comment(FIRST.id) == "- sí"


def test_an_answer_that_changed_after_marking_is_flagged(tmp_path):
    marks = f"student,item,mark,answer\n11,{ITEM},1,Because ?.\n"
    assert not run(tmp_path, marks, answer="Because  Σ.")["11"].notes
    for _ in range(2):
        standing = run(tmp_path, answer="Something else.")["11"]
        assert standing.scores[ITEM] == 1 and "has changed" in standing.notes[0]
    assert not run(tmp_path, marks.replace("Because ?.", ""), answer="New.")["11"].notes
    assert rows_of(tmp_path / "out" / "marks.csv")[0]["answer"] == "New."


def test_marks_saved_as_a_workbook_are_read(tmp_path):
    run(tmp_path)
    book = openpyxl.Workbook()
    for row in (["student", "item", "mark"], [11, ITEM, 0.5]):
        book.active.append(row)
    book.save(tmp_path / "out" / "marks.xlsx")
    assert run(tmp_path)["11"].scores[ITEM] == 0.5


@pytest.mark.parametrize(
    "row, cause",
    [
        (f"11,{ITEM},99,", "from 0 to"),
        (f"11,{FIRST.id},-1,", "from 0 to"),
        ("11,total,nan,", "must be a number"),
        (f"77,{ITEM},1,", "no student '77'"),
        ("11,Q99.1,1,", "no item 'Q99.1'"),
        ("11,,1,", "no item ''"),
        (f"13,{ITEM},1,", "handed in nothing"),
        ("12,total,2,", "marked differently in marks.csv, row 2"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_lost(tmp_path, row, cause):
    marks = f"{HEADER}12,total,1,\n\n{row}\n"
    with pytest.raises(CourseError, match=f"marks.csv, row 4: .*{cause}"):
        run(tmp_path, marks)
    assert (tmp_path / "out" / "marks.csv").read_text(encoding="utf-8") == marks


def test_a_typed_id_finds_a_folder_that_macos_named(tmp_path):
    type_marks(tmp_path, f"{HEADER}zoë,total,1.5E+00,\n")
    assert totals(write_up(tmp_path, ["Zoe\u0308.ipynb", "zoe.ipynb"]))["Zoe\u0308"] == 1.5
