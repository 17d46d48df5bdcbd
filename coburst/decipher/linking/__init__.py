"""Story linking and dictionary induction."""
