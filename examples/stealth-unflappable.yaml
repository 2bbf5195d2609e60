# False alarms are all that counts, against them, so guards evolve to ignore
# what they hear. docs/evidence/evolution.md compares this with the preset.
arena: stealth
scoring:
  events: {false_alarm: -1}
