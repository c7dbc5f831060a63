"""The method of docs/method.md in pandas, written apart from the SQL.

It starts from a platform's raw rows. Only what is trained or drawn at random
comes from the warehouse: see `Given`.
"""
