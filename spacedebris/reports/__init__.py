"""What leaves the product: tables, figures and HTML."""
