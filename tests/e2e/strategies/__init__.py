"""Exploring: each strategy, their mix, and the ways to steer them."""
