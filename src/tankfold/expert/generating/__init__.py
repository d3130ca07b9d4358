"""Rules made from push/fold equilibria, and the cost of any strategy against them."""
