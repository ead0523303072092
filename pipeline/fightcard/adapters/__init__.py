"""The disk, git and the relays."""
