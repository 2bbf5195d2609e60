format: 1
if: distance < 4
then: back_away
else: script
