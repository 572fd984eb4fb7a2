"""Running a pipeline over files, and writing what it finds."""
