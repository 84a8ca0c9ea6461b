"""Ours beside the peer, in one run: `python -m tests.benchmarks [SECTION ...]`."""
