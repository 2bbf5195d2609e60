# A villager as a decision tree. It reads each trait as it is stored, from 0 to 1.
# A tree remembers nothing, so where it is tells it what to finish.
first:
  - if: attacked
    then:
      if: angry
      then: fight
      else: flee
  - if: meeting and hunger < 0.85 and thirst < 0.85
    then: meet
  - else: routine

subtrees:
  meet:
    - if: angry and anger > 0.1 + agreeableness * 0.5 and relationship < 0.6
      then: fight
    - if: relationship < 0.5 - agreeableness * 0.3 or sociability < 0.45 - extraversion * 0.4 - talking * 0.2 or sociability < 0.02
      then: routine
    - if: angry or disgusted
      then: socialise_mean
    - if: sad
      then: confide
    - if: joyful
      then: joke
    - else: socialise_nice

  routine:
    - if: thirst > 0.7 - neuroticism * 0.3 or at_well and thirst > 0.1
      then: drink_water
    - if: hunger > 0.7 - neuroticism * 0.3 or hunger > 0.25 and at_home and not night and resources > 0.1
      then: eat
    - if: night and (time_of_day < 12 or time_of_day > 20 + openness * 4) or energy < 0.15 or at_home and energy < 0.4
      then: sleep_at_home
    - if: sociability > 0.85 - extraversion * 0.3
      then: seek_company
    - if: night or time_of_day > 14 + conscientiousness * 7
      then: evening
    - if: resources > 0.6 or resources > 0.15 and not at_work
      then: sell_wares
    - else: work_diligently

  eat:
    - if: has_food
      then: eat_food
    - if: at_home and resources > 0.03
      then: eat_at_home
    - if: agreeableness + conscientiousness + fear < 0.5
      then: steal_food
    - if: berries and openness > 0.6
      then: forage
    - if: wealth > 0.05 and not night
      then: buy_food
    - if: resources > 0.03
      then: eat_at_home
    - if: berries
      then: forage
    - else: steal_food

  evening:
    - if: resources > 0.15 and not night
      then: sell_wares
    - if: afraid or temper < agreeableness * 0.4 + at_church * 0.2
      then: pray_at_church
    - if: sad
      then: mope
    - if: joyful and at_tavern and soberness < 0.7
      then: sing
    - if: wealth < 0.05 or extraversion < 0.3
      then: go_fishing
    - if: angry
      then: drink_belligerently
    - else: drink_amicably
