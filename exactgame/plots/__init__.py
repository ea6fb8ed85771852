"""Pictures of play, drawn with Matplotlib (the extra `plot`). Floats here only place the ink."""
