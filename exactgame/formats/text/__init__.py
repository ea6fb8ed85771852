"""What all files share: text, documents, names and limits on size."""
