"""A reader for each format. Each turns a file into documents."""
