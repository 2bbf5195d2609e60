# A villager after Halstead. It takes up its most pressing goal, and searches for the
# cheapest actions that reach it. Times are in hours. States and traits run from 0 to 1.
mind: planning
format: 1
arrived: arrived  # an action's time runs while this sense is set
blocked: blocked  # this one ends it,
patience: 2       # and it is not tried again for so long
whim: 0.3         # luck adds up to this share to each cost

# A sense, such as night or angry, also stands as a fact.
facts:
  fed: hunger < 0.15
  quenched: thirst < 0.1
  rested: energy > 0.97
  has_money: wealth > 0.05
  has_stores: resources > 0.03
  has_wares: resources > 0.45
  furious: anger > 0.1 + agreeableness * 0.5 and relationship < 0.6
  likes_them: relationship > 0.6

# These are true once an action that gives them has run its time.
deeds: [safe, talked, paid, passed_time]

# An urgent goal breaks off those below it.
goals:
  defend: {urgent: attacked, until: safe}
  drink:
    need: thirst
    when: thirst > 0.7 - neuroticism * 0.3
    urgent: thirst > 0.85
    until: quenched
  eat:
    need: hunger
    when: hunger > 0.7 - neuroticism * 0.3
    urgent: hunger > 0.85
    until: fed
  rest:
    need: 1 - energy + night * (0.5 - openness * 0.4)
    when: night and energy < 0.9 or energy < 0.25
    urgent: energy < 0.05
    until: rested
  chat:
    urgent: meeting and (angry or relationship > 0.5 - agreeableness * 0.3 and sociability > 0.45 - extraversion * 0.45)
    until: talked
  company:
    need: sociability
    when: sociability > 0.75 - extraversion * 0.4
    until: talked
  earn:
    need: 0.2 + conscientiousness * 0.3 + energy * 0.15 - wealth * 0.1
    when: not night and energy > 0.2
    until: paid
  wander:
    need: 0.15 + openness * 0.1 + (1 - mood) * 0.25
    until: passed_time

actions:
  # Fight or flight: only the angry stand their ground.
  fight_back: {do: fight, to_start: angry, needs: attacked, gives: safe, cost: 1}
  flee: {gives: safe, place: home, cost: 3, duration: 0.2}

  drink_water: {gives: quenched, place: well}

  eat_food: {needs: has_food, gives: fed, cost: 0.2}
  forage: {needs: berries, gives: has_food, place: bushes, cost: 1.9 - openness * 1.2}
  buy_food: {needs: [has_money, not night], gives: has_food, place: market, cost: 1.5 - at_market * 0.6}
  eat_at_home: {needs: has_stores, gives: fed, place: home, cost: 1.6 - at_home * 0.6, duration: 1.5}
  eat_at_market: {needs: [has_money, not night], gives: fed, place: market, cost: 1.4 + conscientiousness - wealth}
  steal_food: {gives: fed, place: market, cost: 0.6 + agreeableness * 3 + conscientiousness * 2 + fear * 4}

  sleep_at_home: {gives: rested, place: home, duration: 3}
  sleep_on_the_spot: {gives: rested, cost: 0.6 + energy * 10 + soberness, duration: 2}

  work_diligently: {needs: not night, gives: [has_stores, has_wares], place: work, cost: 2, duration: 2}
  sell_wares: {to_start: has_wares, needs: [has_stores, not night], gives: [paid, has_money], place: market, duration: 2}

  # How it talks depends on its dominant emotion.
  seek_company: {gives: meeting}
  socialise_nice: {needs: meeting, gives: talked, cost: 2, duration: 0.6}
  joke: {to_start: joyful, needs: meeting, gives: talked, duration: 0.6}
  confide: {to_start: [trusting, likes_them], needs: meeting, gives: talked, duration: 0.6}
  seek_comfort: {do: confide, to_start: sad, needs: meeting, gives: talked, duration: 0.6}
  sneer: {do: socialise_mean, to_start: disgusted, needs: meeting, gives: talked, duration: 0.4}
  snap: {do: socialise_mean, to_start: angry, needs: meeting, gives: talked, duration: 0.4}
  pick_a_fight: {do: fight, to_start: [angry, furious], needs: meeting, gives: talked, cost: 0.5, duration: 0.5}

  # And so does how it wanders.
  stroll: {do: wander, gives: passed_time, cost: 2}
  sing: {to_start: joyful, gives: passed_time, duration: 0.5}
  drink_amicably: {to_start: [trusting, has_money], gives: passed_time, place: tavern}
  go_fishing: {to_start: eager, gives: passed_time, place: pond}
  pray_at_church: {to_start: afraid, gives: passed_time, place: church}
  mope: {to_start: sad, gives: passed_time}
  storm_about: {do: run_about, to_start: angry, gives: passed_time, duration: 0.5}
  look_about: {do: wander, to_start: surprised, gives: passed_time, place: market, duration: 0.5}
  drink_belligerently: {to_start: [disgusted, has_money], gives: passed_time, place: tavern}
