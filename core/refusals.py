class Refusal(Exception):
    """Something asked for can't be done. The message is written for the player."""
