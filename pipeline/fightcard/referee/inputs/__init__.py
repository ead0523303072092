"""The kinds of input that a match is played from. `contract` says what each must know."""
