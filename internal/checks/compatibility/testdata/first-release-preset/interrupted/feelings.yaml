# Plutchik's eight emotions, which events move and time fades. Any mind reads them as senses.
format: 1

# The hours in which each fades by half.
half_life: {fear: 3, trust: 3, joy: 2, surprise: 0.5, anger: 3, disgust: 3, sadness: 3, anticipation: 2}
faint: 0.15 # the strongest emotion is dominant only above this

# What one unit of an event adds. `genie describe town` gives the units.
events:
  meal: {joy: 0.2, anger: -0.05}
  earnings: {anticipation: 1.2, joy: 0.3}
  leisure: {joy: 0.15, sadness: -0.1, anger: -0.1}
  want: {sadness: 0.15, anger: 0.12, fear: 0.05}
  setback: {anger: 0.18, surprise: 0.2, sadness: 0.08, anticipation: -0.2}
  theft: {fear: 0.3, anticipation: 0.2}
  caught: {fear: 0.4, surprise: 0.4, sadness: 0.2}
  stranger: {surprise: 0.15, anticipation: 0.08, fear: 0.08}
  kindness: {trust: 0.3, joy: 0.25, sadness: -0.2, anger: -0.1, fear: -0.1}
  insult: {anger: 0.7, disgust: 0.7, sadness: 0.3, trust: -0.5, joy: -0.5}
  snub: {sadness: 0.12, anger: 0.12, disgust: 0.1, joy: -0.05}
  attacked: {fear: 0.3, anger: 0.27, surprise: 0.2, trust: -0.5, joy: -0.5, anticipation: -0.3}
  fight: {anger: -0.5, disgust: 0.2}
  flight: {fear: 0.1, sadness: 0.1}

# The OCEAN table, from figure 4 of Halstead (2025). With traits from -1 to 1, a
# sum of 1 over an emotion's cells makes it 1 + amplify times as strong.
amplify: 0.5
personality:
  openness: {fear: -1, trust: 1, joy: 1, surprise: -1, disgust: -1, sadness: -1, anticipation: -1}
  conscientiousness: {anger: -1, sadness: 1, anticipation: 1}
  extraversion: {trust: 1, joy: 1, surprise: 1, sadness: 1, anticipation: -1}
  agreeableness: {trust: 1, joy: 1, surprise: 1, disgust: -1, anticipation: -1}
  neuroticism: {fear: 1, trust: -1, joy: -1, surprise: 1, anger: 1, disgust: 1, sadness: 1, anticipation: 1}

dyads:
  # Primary: neighbours on the wheel.
  love: [joy, trust]
  submission: [trust, fear]
  awe: [fear, surprise]
  disapproval: [surprise, sadness]
  remorse: [sadness, disgust]
  contempt: [disgust, anger]
  aggressiveness: [anger, anticipation]
  optimism: [anticipation, joy]
  # Secondary: two petals apart.
  guilt: [joy, fear]
  curiosity: [trust, surprise]
  despair: [fear, sadness]
  unbelief: [surprise, disgust]
  envy: [sadness, anger]
  cynicism: [disgust, anticipation]
  pride: [anger, joy]
  hope: [anticipation, trust]
  # Tertiary: three apart.
  delight: [joy, surprise]
  sentimentality: [trust, sadness]
  shame: [fear, disgust]
  outrage: [surprise, anger]
  pessimism: [sadness, anticipation]
  morbidness: [disgust, joy]
  dominance: [anger, trust]
  anxiety: [anticipation, fear]

# For `draw: traits`, and to put a personality into words. From Halstead's figure 8, after Li et al. (2007).
traits_drawn: 6
traits:
  openness: {high: [creative, curious, complex], low: [uncreative, conventional, narrow-minded]}
  conscientiousness: {high: [reliable, careful, self-disciplined], low: [disorganised, undependable, negligent]}
  extraversion: {high: [sociable, friendly, talkative], low: [introverted, quiet, reserved]}
  agreeableness: {high: [sympathetic, forgiving, courteous], low: [critical, rude, harsh]}
  neuroticism: {high: [nervous, insecure, worrying], low: [calm, relaxed, secure]}
