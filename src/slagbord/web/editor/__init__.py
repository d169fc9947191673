"""The editor of house rules: forms made from the tables' own models, which write TOML."""
