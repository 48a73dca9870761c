"""The live screens: who is looking, the parts that they see, and the socket that brings each change."""
