"""The two kinds of page: a student's feedback, and the instructor's report on the class."""
