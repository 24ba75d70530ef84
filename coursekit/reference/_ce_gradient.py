"""Lesson 05: cross-entropy and its gradient."""

__all__: list[str] = []
