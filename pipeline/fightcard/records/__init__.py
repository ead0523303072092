"""The contents of stored records, by format version."""
