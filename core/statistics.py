Z_95 = 1.96
"""Every margin and interval that the site shows reaches this many standard errors."""
