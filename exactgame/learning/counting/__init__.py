"""Players who reply optimally to the counts of opposing moves, followed a run at a time."""
