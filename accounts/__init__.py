"""Who a player is: keys and passkeys, guests, preferences, notices, their data and closing."""
