"""Lesson 07: the hinge loss."""

__all__: list[str] = []
