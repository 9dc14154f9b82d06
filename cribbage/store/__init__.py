"""What is kept on disk: the save file and the history."""
