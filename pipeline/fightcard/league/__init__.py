"""Turns a snapshot of files into validated models, and records back into bytes."""
