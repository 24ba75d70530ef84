"""Lesson 09: your own data."""

__all__: list[str] = []
