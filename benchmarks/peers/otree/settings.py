SESSION_CONFIGS = [{"name": "ballot", "app_sequence": ["ballot"], "num_demo_participants": 4}]
SESSION_CONFIG_DEFAULTS = {"real_world_currency_per_point": 1.0, "participation_fee": 0.0, "doc": ""}
LANGUAGE_CODE = "en"
ADMIN_USERNAME = "admin"
SECRET_KEY = "benchmark-only"
