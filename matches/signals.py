"""Both are sent inside the action's transaction, under the match's lock."""

from django.dispatch import Signal

# With `match` and its `table`, once the result is stored.
match_ended = Signal()
# With `match_id`, `seat` and `present`, when a live match's player comes or goes.
presence_changed = Signal()
