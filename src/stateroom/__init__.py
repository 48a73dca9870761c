"""A self-hosted game master for games of government and nations."""
