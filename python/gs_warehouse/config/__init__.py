"""A build's checked settings, its dbt project and the resources that it may use."""
