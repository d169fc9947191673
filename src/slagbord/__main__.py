import sys

from slagbord.cli import main

sys.exit(main())
