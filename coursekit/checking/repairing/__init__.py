"""Finding the lines where a small change makes a wrong answer pass. See docs/checks.md.

The judge, which knows the expected values, chooses what to try: `search`, `closeness` and
`pointing`. The student's process, which does not, makes the changes and runs them: `workbench`
and the rest. `orders` is all that passes between the two.
"""
