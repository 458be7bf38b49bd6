"""Seeds for the stages of a search, so that no stage sees another's games."""

import hashlib


def stage_seed(seed: int, *stage: str | int) -> int:
    """A seed of 62 bits, which in practice no other stage and no study will use."""
    digest = hashlib.blake2b(repr((seed, *stage)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little") >> 2
