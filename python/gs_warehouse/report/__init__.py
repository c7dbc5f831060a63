"""The HTML report, its figures as files, and the lineage docs."""
