"""Puts the sockets, threads and clocks around a private table. See docs/protocol.md.

On a guest's side, `client` drives a session over a `connection`. On the other side, `hosting` runs
a `server`, which has a `room` for each table in use and a `guest_connection` for each guest.
"""
