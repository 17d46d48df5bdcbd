"""Find the translations that no dictionary has yet, from dated news in two languages."""
