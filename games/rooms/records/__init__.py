"""Everything that reads a room: its ledger and summary, downloads, history and audit."""
