"""Running a site: starting it safely, and moving its data."""
