"""Check anyone's grids. Nothing here uses the solver, so it can judge the solver too."""
