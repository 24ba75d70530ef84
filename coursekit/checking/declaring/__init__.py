"""Stage 1. What an author writes, and the cases, stub and student's copy that come from it."""
