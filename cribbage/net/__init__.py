"""Private tables: the server, its protocol, and a seat at it from afar. See docs/protocol.md."""
