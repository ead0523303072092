"""Beacon signatures, and orders sealed to a beacon round."""
