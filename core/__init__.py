"""What every app needs, and that knows no backgammon."""
