"""Speed, memory and repeatability, each beside a baseline."""
