# yaml-language-server: $schema=tree.schema.json
# The guard. The first line that matches decides; `genie describe stealth` lists
# the senses and actions.
format: 1
first:
  - if: sees_player and clue > 0.5
    then: confront
  - if: ally_down and strategic > 0.4
    then: wake_ally
  - if: alert
    then: follow_clue
  - else: on_duty

subtrees:
  confront:
    - if: bold + allies_near * 0.3 > 0.6 or distance < 2 or alarm_time < 6
      then: chase
    - else: call_support

  follow_clue:
    - if: lost_time > 1 + (1 - forgetful) * (6 + clue * 18) or clue < 0.45 - paranoid * 0.5 + forgetful * 0.2 and not sees_player
      then: drop_search
    - if: clue > 1.3 - paranoid * 0.7 + bold * 0.4 and alarm_time > 10
      then: call_support
    - if: clue > 0.6 and lost_time < 1 + bold * 3 and distance < 4 + bold * 8
      then: chase
    - if: clue > 0.6 and strategic > 0.75 - lost_time * 0.04
      then: ambush
    - if: alarm_time < 8 and clue > 0.5
      then: converge
    - if: lost_time < 6
      then: investigate
    - else: search

  on_duty:
    - if: at_stop and leg_time < paranoid * 4
      then: look_around
    - if: at_stop and leg_time < paranoid * 4 + forgetful * 3
      then: daydream
    - if: leg_time > 2 and leg_time < 0.5 + paranoid * 3 and not at_stop
      then: check_behind
    - else: patrol
