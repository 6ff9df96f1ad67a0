"""The strategy in the certificate of an infinite game, followed on a real board. Nothing here gives a verdict."""
