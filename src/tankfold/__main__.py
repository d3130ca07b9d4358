"""`python -m tankfold` is the `tankfold` command."""

from tankfold.cli.app import main

if __name__ == "__main__":
    main()
