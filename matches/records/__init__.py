"""What a finished match leaves behind: its record, the site chain, the export and the count of its dice."""
