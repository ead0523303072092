"""The desk: a second way to the same actions and the same gate, from a browser, with effect at once."""
