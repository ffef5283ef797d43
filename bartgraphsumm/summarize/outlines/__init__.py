"""An outline: the moments that matter in a film, a meeting or a report, in the words of its source."""
