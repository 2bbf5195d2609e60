{if: health < 0.5, then: retreat, else: script}
