"""Stage 5. The result, and its text and HTML."""
