"""The page that `balance serve` opens: a thin layer over the code that the commands use."""
