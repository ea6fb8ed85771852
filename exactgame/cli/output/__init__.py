"""How a command's report reaches the terminal or a file."""
