"""Tables in play: their people, their log, their dice and their bots."""
