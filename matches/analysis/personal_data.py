from accounts.holdings import holds
from matches.analysis.models import Upload

holds(Upload, "uploads", "id", "title", "created", by="sender", erased=True)
