"""What the server answers itself, beside the pages and the API: forms, files and the advice sheet."""
