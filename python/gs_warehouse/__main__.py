"""`python -m gs_warehouse` is the command `gs-warehouse`."""

from gs_warehouse.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
