"""Makes campaigns quicker for tests that write to them often."""


def unsynced(campaign):
    """Let a campaign commit without waiting for the disk."""
    campaign.database.connection.execute("PRAGMA synchronous = OFF")
