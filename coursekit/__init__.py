"""A workbook on text classification."""
