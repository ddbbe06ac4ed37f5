"""HTML and SVG from views, and plotly figures from data. No widgets, and no rules."""
