"""What `verify` finds, and the evidence behind one match."""
