"""Reads a finished tournament from a file that another program wrote."""
