"""Importing a results file. Reading one brings in numpy, so the web process keeps to `drafts`."""
