"""`python -m petlab` is the `petlab` command."""

from petlab.cli import main

if __name__ == "__main__":
    main()
