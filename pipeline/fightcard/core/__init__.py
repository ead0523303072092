"""What every layer shares: ids, dice, outcomes, faults, spans, and how a typed file is read."""
