"""From a tree to obligations, and from an obligation to a formula."""
