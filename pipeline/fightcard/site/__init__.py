"""The Pelican site and its exports."""
