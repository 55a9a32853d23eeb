"""The non-segment token types, which are negative.  A positive token is a segment ID."""

NEWLINE, WORD_BREAK, BLANK, MORPHEME_BOUNDARY = range(-1, -5, -1)
# Prosodic marks, which rules cannot match.
STRESS, SECONDARY_STRESS, DOT, TONE, PUNCTUATION = range(-5, -10, -1)
UNKNOWN, TIE, DIACRITIC = range(-10, -13, -1)
