"""What the checkers of wins and draws share: infinite boards, a start, and nearly complete copies."""
