"""Sentences for people, and files to take away. They are made from data, and ask no `Study`."""
