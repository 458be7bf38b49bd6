"""What a designer can set: the cards and the house rules. Nothing here is compiled."""
