"""`python -m sudokit`."""

from sudokit._cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
