"""One module a command. The clock, printing and exit codes live here."""
