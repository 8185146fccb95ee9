"""Pictures of puzzles: SVG, PNG, PDF books and the HTML walkthrough."""
