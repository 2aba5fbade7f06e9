"""The moderators' queue, their rulings and sanctions, and the trail that these leave."""
