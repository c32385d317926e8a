"""What keeps a campaign moving by itself. Everything here runs under the campaign's lock, but `calendar`."""
