"""From hand-ins, through isolated runs, to results, spreadsheets and pages."""
