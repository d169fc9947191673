"""The campaign file, and the one service through which every screen and command changes it."""
