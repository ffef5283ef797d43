"""Models on disk, ours and others': loading, converting and exporting."""
