"""A bounded game as a quantified Boolean formula. Nothing here is trusted, and no answer of it is certified."""
