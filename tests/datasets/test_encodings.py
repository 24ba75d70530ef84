"""Files in other scripts and encodings: read rightly, or with a note that says what to do."""

import json

import pytest

from coursekit.datasets import load
from coursekit.errors import CourseError

RUSSIAN = [("отличный фильм", "да"), ("добрый фильм", "да"), ("скучно и долго", "нет")]
RUSSIAN += [("плохой конец", "нет")]
CHINESE = [("很好看", "好"), ("非常精彩", "好"), ("太无聊了", "差"), ("不好看", "差")]


def saved(folder, rows, encoding, form="csv", header=("text", "label")):
    path = folder / f"mine.{form}"
    if form == "folder":
        for i, (text, label) in enumerate(rows):
            (path / label).mkdir(parents=True, exist_ok=True)
            (path / label / f"{i}.txt").write_text(text, encoding=encoding)
    elif form == "jsonl":
        lines = [json.dumps(dict(zip(header, row)), ensure_ascii=False) for row in rows]
        path.write_text("\n".join(lines), encoding=encoding)
    else:
        path.write_text("\n".join(map(",".join, [header, *rows])), encoding=encoding)
    return path


def pairs(data):
    parts = (data.train, data.dev, data.test)
    return sorted(pair for part in parts for pair in zip(part.docs, part.labels))


@pytest.mark.parametrize("form", ["csv", "jsonl", "folder"])
@pytest.mark.parametrize(
    ("rows", "encoding"), [(RUSSIAN, "windows-1251"), (CHINESE, "gb18030"), (CHINESE, "utf-16-le")]
)
def test_a_named_encoding_is_used_and_reported(tmp_path, form, rows, encoding):
    data = load(saved(tmp_path, rows, encoding, form), encoding=encoding)
    assert pairs(data) == sorted(rows)
    assert f"Read as {encoding}" in str(data) and "guess" not in str(data)


@pytest.mark.parametrize("form", ["csv", "jsonl", "folder"])
def test_a_guess_is_reported_with_the_way_to_correct_it(tmp_path, form):
    summary = str(load(saved(tmp_path, RUSSIAN, "windows-1251", form)))
    assert "Read as windows-1252" in summary and 'encoding="windows-1251"' in summary


@pytest.mark.parametrize("named", [None, "UTF8", "utf-8-sig"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_utf_8_needs_no_note(tmp_path, encoding, named):
    data = load(saved(tmp_path, RUSSIAN, encoding), encoding=named)
    assert pairs(data) == sorted(RUSSIAN) and len(data.notes) == 1


def test_a_heading_that_is_not_found_points_to_the_encoding(tmp_path):
    path = saved(tmp_path, RUSSIAN, "windows-1251", header=("Отзыв", "Оценка"))
    with pytest.raises(CourseError, match="no column 'Отзыв'(.|\n)*encoding="):
        load(path, text="Отзыв")


def test_one_stray_byte_costs_one_character_when_utf_8_is_named(tmp_path):
    path = saved(tmp_path, RUSSIAN, "utf-8")
    path.write_bytes(path.read_bytes().replace("долго".encode(), "долго".encode() + b"\xa3"))
    assert len(load(path).notes) > 1  # whichever encoding is guessed, it is not in silence
    data = load(path, encoding="utf-8")
    assert set(pairs(data)) - set(RUSSIAN) == {("скучно и долго\ufffd", "нет")}
    assert "unreadable character, shown as \ufffd: 1" in str(data)


@pytest.mark.parametrize("encoding", ["russian", "hex", 1251, ""])
def test_an_unknown_encoding_is_named(tmp_path, encoding):
    with pytest.raises(CourseError, match="There is no encoding"):
        load(saved(tmp_path, RUSSIAN, "utf-8"), encoding=encoding)


def test_labels_in_turkish_capitals_or_with_a_direction_mark_are_one_class(tmp_path):
    labels = ["iyi", "iyi", "İYİ", "kızgın", "kızgın", "KIZGIN", "جيد", "جيد", "جيد\u200f"]
    rows = [(f"text {i}", label) for i, label in enumerate(labels)]
    assert load(saved(tmp_path, rows, "utf-8")).classes == ["iyi", "kızgın", "جيد"]


def test_the_summary_keeps_its_columns_and_tells_long_names_apart(tmp_path):
    assert "        1        0        1  好" in str(load(saved(tmp_path, CHINESE, "utf-8")))
    rows = [(f"text {i}", "x" * 50 + "ab"[i % 2]) for i in range(20)]
    summary = str(load(saved(tmp_path, rows, "utf-8"), limit=12))
    assert "xa " in summary and "xb " in summary and "Left out by limit=12: 8" in summary
