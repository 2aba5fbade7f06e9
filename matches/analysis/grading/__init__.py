"""Judging a match with the bots' engine, without Django. Only its processes import `grader` and `luck`."""
