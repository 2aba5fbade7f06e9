"""Ways to keep a key beyond one browser. The server holds it only locked, and never what unlocks it."""
