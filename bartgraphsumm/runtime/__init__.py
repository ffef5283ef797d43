"""What every command needs: errors, safe writing, resuming, progress, workers and the hub."""
