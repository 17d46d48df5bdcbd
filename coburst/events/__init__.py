"""From stories to events: the reports of one happening, in every language."""
