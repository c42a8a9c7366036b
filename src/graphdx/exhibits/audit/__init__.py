"""The leak audit: from the published AUC to the leak-free one, a change at a time."""
