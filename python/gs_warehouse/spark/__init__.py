"""Running the same models on Spark. Needs the `spark` extra and Java."""
