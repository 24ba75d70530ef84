"""Stage 4. The result, and its text and HTML."""
