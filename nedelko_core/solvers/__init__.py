"""Batched algorithms, one a file. They trust their input: the methods check it."""
