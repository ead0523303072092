"""Dice Deathmatch: votes, dice and the Laws of War."""
