"""The words and choices of the guest's page, from the same code as the terminal's."""
