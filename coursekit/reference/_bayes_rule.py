"""Lesson 01: bayes' rule."""

__all__: list[str] = []
