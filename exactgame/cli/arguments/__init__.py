"""What commands take: options, and the values and files that they name."""
