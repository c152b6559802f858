"""What people decided: verdicts, notes and the basket, in a SQLite file that no build touches."""

from semshift.notebook.notebook import LONGEST_NOTE, VERDICTS, KeptLine, Notebook

__all__ = ["LONGEST_NOTE", "VERDICTS", "KeptLine", "Notebook"]
