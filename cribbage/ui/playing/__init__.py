"""One game at the keyboard: its loop, its commands and the tutor. It knows only seats."""
