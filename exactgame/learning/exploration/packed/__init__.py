"""The search on counts, in packed integers: an accelerator for rules that go by counts alone."""
