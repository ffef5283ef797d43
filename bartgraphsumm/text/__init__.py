"""Plain text: stems, overlap, and places in a document."""
