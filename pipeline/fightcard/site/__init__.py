"""The Pelican site and its exports."""

# Actions check links too, so the addresses stand below the site. Its modules find them here.
from fightcard.reports import addresses

__all__ = ["addresses"]
