import sys

from cardlab.cli.app import main

if __name__ == "__main__":
    sys.exit(main())
