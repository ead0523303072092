"""The duel: secret orders and no dice."""
