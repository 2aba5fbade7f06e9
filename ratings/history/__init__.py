"""Past standings and forecast scores. These modules need numpy, so pages import them only when asked."""
