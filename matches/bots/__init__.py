"""Computer opponents and their engine. Only its processes import `sage`, `search` and `judgement`."""
