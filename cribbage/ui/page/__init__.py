"""Works out, on the server, all that the guest's page draws and says.

The page knows no rule of cribbage. It is sent pictures of the table and the choices on offer, in
words that come from the same code as the terminal's.
"""
