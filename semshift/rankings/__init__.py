"""The ways to rank words by their change. Each is an object that says what it gives."""

from semshift.rankings.corrected import Corrected
from semshift.rankings.method import RankingMethod
from semshift.rankings.paper import Paper

METHODS: dict[str, type[RankingMethod]] = {method.name: method for method in (Corrected, Paper)}

__all__ = ["METHODS", "Corrected", "Paper", "RankingMethod"]
