"""Names in text, and the people, places and bodies that they stand for."""
