"""Predicting which communities a user joins next."""
