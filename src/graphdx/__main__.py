import sys

from graphdx.cli.main import main

sys.exit(main())
