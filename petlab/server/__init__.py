"""`petlab serve`: the Voila launcher, who gets in, and the kernels behind the pages."""
