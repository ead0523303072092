"""What a league’s results add up to. Superseded results count for nothing here."""
