"""How devices reach the laptop: addresses, the firewall, Wi-Fi and the connection check."""
