"""The card room: the games, and the tables that they are played at."""

import sys

from games.moved import MovedModuleFinder

sys.meta_path.insert(0, MovedModuleFinder())
