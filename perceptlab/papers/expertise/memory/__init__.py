"""A memory test like the CFMT and the VET, in place of classification."""
