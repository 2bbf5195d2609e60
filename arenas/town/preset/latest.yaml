# What has changed since the preset was released. See "Changing a released arena" in docs/contributing.md.
rules:
  make_way: 1
  effects:
    asleep: {hunger: 0.01, thirst: 0.005} # so that supper lasts until morning
classes:
  villager: {mind: latest/utility.yaml}
