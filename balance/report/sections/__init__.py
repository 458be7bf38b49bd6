"""What the report says: one module for each of its sections."""
