"""Club ladders: who runs them, and how results played away from the site get in."""
