"""The pages and the API. No rules live here."""
