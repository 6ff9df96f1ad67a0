"""The groups of measurements that scripts/benchmark.py runs."""
