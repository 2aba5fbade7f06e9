"""Rating a ladder's history again while play goes on. It brings in numba, so only the worker imports it."""
