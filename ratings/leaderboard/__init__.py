"""Ranking, counting, searching and exporting a ladder's stored standings."""
