"""The verdict, and the one page that holds it with its evidence."""
