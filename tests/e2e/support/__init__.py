"""What several tests share, beside the harness."""
