"""From a document's text to its tokens, and from tokens to words."""
