"""Who may change what: the review of a hand-in, and the audit of a history."""
