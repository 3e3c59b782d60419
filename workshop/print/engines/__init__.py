"""What draws faces: WeasyPrint, or an installed browser."""
