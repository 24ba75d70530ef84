"""Lesson 04: the sigmoid."""

__all__: list[str] = []
