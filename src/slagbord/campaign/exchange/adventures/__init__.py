"""Adventures as files: pages, templates, encounters, chests and house rules, without a party."""
