"""A small table of invented reviews, and ways to save it."""

import csv
import io

import openpyxl

HEADER = ["text", "label"]
ROWS = [
    ["Great fun, really", "good"],
    ['A "so-called" comedy', "bad"],
    ["The café scene; I wept", "good"],
    ["It costs £5 and isn't worth it", "bad"],
    ["Two lines\nof praise", "good"],
    ["=dull, from start to end", "bad"],
]
EXPECTED = sorted(map(tuple, ROWS))


def separated(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def saved(folder, content, name="data.csv", encoding="utf-8"):
    file = folder / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return file


def workbook(folder, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for row in sheet:
            for cell in row:
                cell.data_type = "s" if cell.data_type == "f" else cell.data_type
    book.save(folder / "data.xlsx")
    return folder / "data.xlsx"


def contents(data):
    parts = (data.train, data.dev, data.test)
    return sorted(pair for part in parts for pair in zip(part.docs, part.labels))
