"""Lesson 02: smoothing and log space."""

__all__: list[str] = []
