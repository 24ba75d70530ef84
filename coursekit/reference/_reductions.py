"""Lesson 08: reductions to binary classifiers."""

__all__: list[str] = []
