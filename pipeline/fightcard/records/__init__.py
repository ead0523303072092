"""What is stored, by version."""
