"""The built `roguelike`."""

import multiprocessing

from roguelike.cli import main

multiprocessing.freeze_support()  # Where the bot's workers are not forked, each starts here.
raise SystemExit(main())
