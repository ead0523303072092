"""Recaps, statistics, and the renderers of narration."""
