"""``python -m pensionati``, for where the command is not on the PATH."""

from pensionati.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
