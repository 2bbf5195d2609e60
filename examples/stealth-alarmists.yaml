# Raising the alarm is all that counts, true or false, so guards evolve to be
# jumpy and timid. docs/evidence/evolution.md compares this with the preset.
arena: stealth
scoring:
  events: {alarm: 2, false_alarm: 1}
