"""Seeded synthetic platforms with planted structure, for demos and checks."""
