"""Reads spreadsheets of sign-ups or of poll counts. The entry point is `read.read_sheet`."""
