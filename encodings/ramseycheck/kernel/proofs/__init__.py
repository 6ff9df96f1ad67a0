"""Claims that scripts make: their language, what they owe, and the evidence that pays it."""
