"""Measures Capuchin on a corpus of apps. See README.md."""
