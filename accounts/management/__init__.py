"""What `turnpost manage` can do with accounts."""
