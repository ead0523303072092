"""From a snapshot of files to validated models, and from records back to bytes."""
