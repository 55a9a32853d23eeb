"""Sessions that `touretzky diff` replays."""
