"""What the pages show of a ladder's results and ratings."""
