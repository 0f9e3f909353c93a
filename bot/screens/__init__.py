"""What people see, in no platform's terms: text, picture, buttons."""
