worker: spieltisch
