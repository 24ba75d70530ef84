"""An autograder for Gradescope: `bundle` writes its zip, and `__main__` runs inside it."""
