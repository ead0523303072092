"""Spreadsheets of sign-ups or of poll counts, from bytes to values. `read.read_sheet` is the way in."""
