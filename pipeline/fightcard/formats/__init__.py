"""Pairings and tables, derived afresh from entrants and outcomes."""
