# What has changed since the release. An experiment file without these rules plays as released.
rules:
  movement: {solid_bodies: 1, turn_back_wait: 3}
  # A startled guard gives the thief a head start. In return it sees further and runs faster.
  tactics: {reaction: 1, run: 2.25}
  sight: 10
