"""Stage 3. From what an answer did to its score, for each kind of exercise."""
