"""Lesson 03: binary and complement naive bayes."""

__all__: list[str] = []
