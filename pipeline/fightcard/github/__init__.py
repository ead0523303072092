"""Intake of pull requests through GitHub's API."""
