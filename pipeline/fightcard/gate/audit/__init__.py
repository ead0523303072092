"""From git history: did an input change after its reveal, or a result after it was written?"""
