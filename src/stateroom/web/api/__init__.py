"""The HTTP and WebSocket API, and its OpenAPI document."""
