"""What a player or spectator is shown of a table. Nothing here may read a hidden link."""
