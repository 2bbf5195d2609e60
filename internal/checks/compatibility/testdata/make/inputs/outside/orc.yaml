{if: health < 0.5, then: flee, else: attack}
