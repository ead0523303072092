"""What players can do now, and the forms that they do it with."""
