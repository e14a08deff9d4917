"""Runs that are interrupted, resumed or spread over machines."""
