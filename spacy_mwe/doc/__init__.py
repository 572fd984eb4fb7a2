"""The MWE and Association types, and their storage on a Doc."""
