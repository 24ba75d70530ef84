"""From a lesson's one source file to its solution notebook and its student notebook."""
