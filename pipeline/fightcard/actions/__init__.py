"""What a host can do: each action is a function from typed arguments to a Plan."""
