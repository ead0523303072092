"""What a game must provide, and how one is found. The games themselves stand above the site, in `games/`."""
