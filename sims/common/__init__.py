"""What the built-in games would otherwise each write. Private: plug-ins should not import it."""
