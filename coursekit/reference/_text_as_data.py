"""Lesson 00: text as data."""

__all__: list[str] = []
