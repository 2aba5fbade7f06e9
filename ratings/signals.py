from django.dispatch import Signal

# Sent with `ladder_id`, inside the transaction that changes that ladder's standings.
standings_changed = Signal()
