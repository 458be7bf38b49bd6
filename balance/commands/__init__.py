"""Each command as a plain function."""
