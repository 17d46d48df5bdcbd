"""What a score means. Light enough for the command line to import."""

#: The score from which a result is more likely right than wrong.
LIKELY = 0.5
#: A rival that scores less is not stored. Ge et al. discard alignments below it.
LOWEST_SCORE = 0.05
