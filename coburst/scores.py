"""What a score means. Light enough for the command line to import."""

#: The score from which a result is more likely right than wrong.
LIKELY = 0.5
