"""The order of a build. Each stage keeps its output, so that a rerun resumes."""
