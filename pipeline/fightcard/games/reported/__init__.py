"""A game played elsewhere, such as chess or a video game, of which the league learns only the score."""
