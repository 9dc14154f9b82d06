"""The keyboard, the screen, and text measured in cells."""
