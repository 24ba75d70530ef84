"""The spreadsheets: an LMS's gradebook and the instructor's marks in, grades and the upload out."""
