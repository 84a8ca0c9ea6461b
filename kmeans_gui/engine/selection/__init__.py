"""Measures for choosing K and for judging clusters."""
