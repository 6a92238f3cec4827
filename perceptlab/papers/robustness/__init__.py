"""Every claim under each variant of the config."""
