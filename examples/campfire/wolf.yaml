- if: health < afraid
  then: flee
- if: torch and chance(wary)
  then: circle
- else: bite
