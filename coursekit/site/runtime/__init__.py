"""What the pages load on demand: Python, NumPy, coursekit and the editor. None is committed."""
