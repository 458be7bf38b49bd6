"""`python -m balance`, for where the `balance` command is not on the path."""

from balance.cli import main

if __name__ == "__main__":
    main()
