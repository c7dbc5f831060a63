"""Turns each dump in a workspace's data/ into narrow Parquet in landed/."""
