"""Everything that reads matches in bulk: lists, history and leaderboards."""
