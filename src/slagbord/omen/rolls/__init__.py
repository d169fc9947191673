"""Offers OMEN's rolls without a campaign: typed-in numbers become a plan."""
