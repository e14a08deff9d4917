"""The embedded Android, and its sandbox."""
