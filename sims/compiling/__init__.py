"""What compiled code is built with: linking, source hashes, and sets of bits."""
