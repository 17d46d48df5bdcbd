"""Following folders and feeds: load what is new, decipher what changed, and report the new translations."""
