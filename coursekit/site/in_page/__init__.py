"""What runs in the page's worker, where there is only NumPy and the standard library."""
