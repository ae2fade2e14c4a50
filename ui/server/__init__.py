"""The web server: start-up, sign-in, rate limits, its own routes and the JSON API."""
