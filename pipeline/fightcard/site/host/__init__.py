"""The host's screens. Scripts draw them from this package's data, which is made from the declarations alone."""
