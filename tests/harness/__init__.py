"""Real servers, outside peers and simulated players, which the tests and the benchmarks both use."""
