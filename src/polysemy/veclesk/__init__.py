"""What only VecLesk needs: the Lesk measures, their search and the generated network."""
