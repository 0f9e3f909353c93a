worker: spieltisch
web: spieltisch
