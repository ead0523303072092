"""The audit reads git history to find inputs that changed after their reveal, and results that were rewritten."""
