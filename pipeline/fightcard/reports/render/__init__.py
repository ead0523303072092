"""One renderer for each kind of output. All escaping is done here."""
