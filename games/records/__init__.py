"""Everything that reads matches back: history, replays, boards, profiles and the audit."""
