"""The two forms of the environment that `slidegrid.env` registers."""
