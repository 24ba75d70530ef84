"""Stage 2. Calling an answer, in the student's own process. No expected value is known here."""
