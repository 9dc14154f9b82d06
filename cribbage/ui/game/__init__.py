"""One game at the keyboard: the loop, its prompts and its narration. It knows only seats."""
