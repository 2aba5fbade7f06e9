#!/usr/bin/env python
from gammonchain.cli import main

if __name__ == "__main__":
    main()
