import sys

from gmkit.cli import main

sys.exit(main())
