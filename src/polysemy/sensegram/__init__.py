"""What only the 2016 thesis needs: thesauri, ego networks, its strategies and its files."""
