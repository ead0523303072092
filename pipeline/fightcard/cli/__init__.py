"""The command line has one module for each command. The clock, printing and exit codes live here."""
