"""Making the weights from games."""
