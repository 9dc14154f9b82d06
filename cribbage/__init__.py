"""Cribbage for the terminal. The commands and their JSON are the public interface."""

__version__ = "2.1.0"
__all__ = ["__version__"]
