"""Telling a Discord channel what is new, through its webhook."""
