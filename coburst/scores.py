"""What a score means. Light enough for the command line to import."""

#: The score from which a result is more likely right than wrong.
LIKELY = 0.5
#: From this score a translation gets evidence, and is put up for review.
WORTH_A_LOOK = 0.3
#: From this score a translation is shown without a mark of doubt.
SURE = 0.9
#: How strongly linked stories must bear out a lexicon's entry, for it to be the sense that the news uses.
BORNE_OUT = 0.1
#: A rival that scores less is not stored. Ge et al. discard alignments below it.
LOWEST_SCORE = 0.05
