# Guards for a bank that was drawn in Tiled. See docs/09-your-own-game.md.
arena: stealth
map:
  file: bank.tmx
  walls: [Building/Stone, Building/Screens]
  markers:
    Thief: player
    Vault key: treasure_key
    Round: patrol
    Sentry: post
    Desk: cover
    Fountain: water
rules: {guards: 3}
