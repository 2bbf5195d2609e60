- if: offer > greedy * (1 - annoyance * annoyance * 0.5)
  then: accept
- if: annoyance < stubborn
  then: insist
- else: concede
