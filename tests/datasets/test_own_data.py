import json
import unicodedata

import pytest

from coursekit.datasets import load
from coursekit.errors import CourseError
from coursekit.files import tables
from tests.datasets.files import EXPECTED, HEADER, ROWS, contents, saved, separated, workbook

RECORDS = [dict(zip(HEADER, row)) for row in ROWS]
TABLES = {
    "clean": [HEADER, *ROWS],
    "title and empty rows": [["Reviews, 2024"], ["By:", "me"], [], HEADER, [], *ROWS, ["", ""]],
    "other spellings": [[" Review_Text ", "SENTIMENT"], *ROWS],
    "more columns": [["id", "Label", "title", "Text"], *([1, b, "t", a] for a, b in ROWS)],
    "an unnamed index": [["", *HEADER], *([i, *row] for i, row in enumerate(ROWS))],
    "an empty first column": [["", *row] for row in [HEADER, *ROWS]],
    "unknown headings": [["Opinion", "Verdict"], *ROWS],
    "one known heading": [["v1", "message"], *(row[::-1] for row in ROWS)],
    "no header": ROWS,
    "no header, labels first": [row[::-1] for row in ROWS],
    "two files joined": [HEADER, *ROWS[:3], HEADER, *ROWS[3:]],
    "labels typed loosely": [HEADER, [ROWS[0][0], " Good"], [ROWS[1][0], "BAD."], *ROWS[2:]],
    "loose accents": [HEADER, *([unicodedata.normalize("NFD", a), b] for a, b in ROWS)],
}


@pytest.mark.parametrize("rows", TABLES.values(), ids=TABLES)
def test_tables_as_people_save_them(tmp_path, rows):
    for delimiter in ",;\t":
        assert contents(load(saved(tmp_path, separated(rows, delimiter=delimiter)))) == EXPECTED
    assert contents(load(workbook(tmp_path, sheet=rows))) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(map(json.dumps, RECORDS)),
        "\ufeff" + "\r\n\r\n".join(json.dumps(r, ensure_ascii=False) for r in RECORDS),
        json.dumps(RECORDS, indent=2),
        "\n".join(json.dumps({"meta": {"a": [1, 2]}, "Label": [b], "Text": a}) for a, b in ROWS),
    ],
)
def test_json_lines(tmp_path, text):
    assert contents(load(saved(tmp_path, text, "data.JSONL"))) == EXPECTED


def class_folders(folder):
    for i, (text, label) in enumerate(ROWS):
        name = f"{label}/{'deeper/' * (i == 0)}{i}.txt"
        saved(folder, text.replace("\n", "\r\n"), name, ["utf-8", "utf-16", "cp1252"][i % 3])
    return folder


def test_a_folder_per_class_and_its_litter(tmp_path):
    folder = class_folders(tmp_path / "mine")
    for name in (
        "good/.DS_Store",
        "bad/Thumbs.db",
        "__MACOSX/good/x",
        ".ipynb_checkpoints/x",
        "README",
    ):
        saved(folder, b"\0", name)
    assert "no class's folder: 'README'" in repr(load(folder))
    assert contents(load(folder)) == contents(load(tmp_path)) == EXPECTED


def test_the_split_is_the_same_in_every_format_and_order(tmp_path):
    table = load(saved(tmp_path, separated([HEADER, *ROWS[::-1]])))
    folder = load(class_folders(tmp_path / "mine"))
    assert (table.train.docs, table.test.docs) == (folder.train.docs, folder.test.docs)


def test_columns_can_be_named_or_numbered(tmp_path):
    rows = [["text", "Mood now", "Answer", "label"], *(["x", b, a, "y"] for a, b in ROWS)]
    data = load(saved(tmp_path, separated(rows)), text="answer", label="mood_now")
    assert contents(data) == EXPECTED
    assert "Text from column 'Answer', labels from column 'Mood now'" in repr(data)
    for table in (rows, rows[1:]):
        assert contents(load(saved(tmp_path, separated(table)), text=2, label=1)) == EXPECTED


def test_a_first_label_that_looks_like_a_heading_is_kept(tmp_path):
    data = load(saved(tmp_path, "spam\tWin now\nham\tSee you\nspam\tFree gift\nham\tOn my way"))
    assert ("Win now", "spam") in contents(data)


def test_the_data_is_found_behind_a_sheet_of_notes(tmp_path):
    data = load(workbook(tmp_path, notes=[["Read me"], ["Collected in May"]], mine=[HEADER, *ROWS]))
    assert contents(data) == EXPECTED
    assert "sheet 'mine'" in repr(data)


def test_numbers_are_labels_however_they_are_written(tmp_path):
    assert load(saved(tmp_path, "text,y\na,1\nb,1.0\nc,0.0\nd,0.0")).classes == ["0", "1"]


def test_what_is_left_out_is_counted(tmp_path):
    file = saved(tmp_path, separated([HEADER, *ROWS, ["", "good"], ["Not yet read", ""]]))
    data = load(file, skip_unlabelled=True)
    assert contents(data) == EXPECTED
    assert data.notes[1:] == ("Left out for having no label: 1", "Left out for having no text: 1")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("id,text\n1,a b\n2,c d", {}, "no label column.*'id', 'text'"),
        ("text\na b\nc d", {}, "no label column"),
        ("id,label\nr1,a\nr2,a\nr3,b\nr4,b", {}, "no text column"),
        ("text,label\na,b", {"label": "mood"}, "no column 'mood'.*'text', 'label'"),
        ("text,label\na,b", {"label": 2}, "no column 2"),
        ("text,label\na,b", {"label": "text"}, "same column"),
        ("text,topic,sentiment\na,b,c", {}, "2 columns that could be the label"),
        ("text,label\na,x\nb,\nc,y\nd,NaN", {}, "rows 3, 5: the label .* is empty"),
        ("text,label\na,\nb,", {}, "Every label .* is empty"),
        ("text,label\n,a\n,b", {}, "Every text .* is empty"),
        ("text,label\na,x\nb,X", {}, "only one class, 'x'"),
        ("text,label\na,x\nb,y", {}, "only one distinct document"),
        ("text,label", {}, "no rows below"),
        ("text,label\na,x\nfun, really,y\nb,y", {}, "row 3: more cells than the 2 columns"),
        ("text,label\na,b", {"seed": -1}, "seed must be"),
        ("text,label\na,b", {"limit": 0.5}, "limit must be"),
        ("text,label\na,b", {"text": ["a", "b"]}, "one column"),
    ],
)
def test_a_bad_table_names_its_cause(tmp_path, text, options, message):
    with pytest.raises(CourseError, match=message):
        load(saved(tmp_path, text), **options)


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ('{"text": "b"', "line 3 is not valid JSON"),
        ('"b"', "line 3 is not a JSON object"),
        ('{"a":' * 100_000, "line 3 is not valid JSON"),
        ('{"text": "b", "label": null}', "line 3: the label .* is empty"),
        ('{"text": "b", "label": ["x", "y"]}', "line 3: .* exactly one label"),
    ],
    ids=range(5),
)
def test_a_bad_json_line_is_named(tmp_path, last, message):
    with pytest.raises(CourseError, match=message):
        load(saved(tmp_path, '{"text": "a", "label": "x"}\n\n' + last, "data.jsonl"))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.txt": "a"}, "no folders in it"),
        ({"x/1.txt": "a", "x/2.txt": "b"}, "only one class"),
        ({"x/1.txt": "a", "y/.keep": ""}, "y has no files"),
        ({"train/x/1.txt": "a", "test/x/1.txt": "b"}, "parts of a split"),
        ({"x/1.txt": "a", "y/1.docx": "PK\3\4\0"}, "1.docx is not a text file"),
        ({"x/1.txt": "a", "y/1.rtf": "{\\rtf1 b}"}, "rich text"),
        ({"x/1.txt": "a" * 600, "y/1.txt": "b" * 600}, "the limit is"),
    ],
)
def test_a_bad_folder_names_its_cause(tmp_path, monkeypatch, files, message):
    monkeypatch.setattr(tables, "MAX_BYTES", 1000)
    for name, text in files.items():
        saved(tmp_path, text, name)
    with pytest.raises(CourseError, match=message):
        load(tmp_path)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("mine", "Did you mean 'mine.csv'"),
        ("Snipets", "Did you mean 'snippets'"),
        ("data\new.csv", "backslash"),
        (None, "needs a path"),
    ],
)
def test_a_source_that_is_not_there(tmp_path, monkeypatch, source, message):
    monkeypatch.chdir(saved(tmp_path, "", "mine.csv").parent)
    with pytest.raises(CourseError, match=message):
        load(source)


def test_a_folder_with_the_name_of_a_course_set(tmp_path, monkeypatch):
    monkeypatch.chdir(class_folders(tmp_path / "digits").parent)
    assert 'load "./digits"' in repr(load("digits"))
    assert contents(load("./digits")) == EXPECTED
