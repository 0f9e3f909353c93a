"""Getting the newest state into each chat, at the pace that its platform allows."""
