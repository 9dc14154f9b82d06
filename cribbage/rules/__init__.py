"""The rules of cribbage. They know no terminal, file or clock."""
