"""Replays, uploaded transcripts, and the analysis of both."""
