#!/usr/bin/env python3
"""The `cardsite` command, for a checkout."""

from cardsite.cli import main

if __name__ == "__main__":
    main()
