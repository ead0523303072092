"""What makes a whole game of one that was written against fightcard.api, as a host's own is."""
