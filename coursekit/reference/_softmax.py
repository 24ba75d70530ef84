"""Lesson 06: softmax."""

__all__: list[str] = []
