"""A tournament publisher for forum games."""

__version__ = "1.0.0"
