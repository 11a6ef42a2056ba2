"""Time between fights: days that pass, legwork, and what falls due."""
