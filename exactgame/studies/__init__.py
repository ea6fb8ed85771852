"""Reading, running and writing a study: a game, learners, a history and checks in one file."""
