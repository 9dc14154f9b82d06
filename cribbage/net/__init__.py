"""The sockets, threads and clocks around a private table. See docs/protocol.md."""
