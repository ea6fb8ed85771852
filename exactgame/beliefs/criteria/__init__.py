"""The criteria that choose among options under a credal set."""
