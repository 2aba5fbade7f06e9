"""How a match starts, changes and ends: the one path for each."""
