- if: health < afraid * 0.7 or in_camp and health < 0.8
  then: retreat
- if: distance < wary * 5
  then: brace
- if: odds > 0.8 - angry * 0.6
  then: charge
- else: attack
