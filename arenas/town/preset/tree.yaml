# A villager as a decision tree. A tree reads each trait as it is stored, from 0 to 1.
if: attacked
then: flee
else:
  if: meeting and sociability > 0.5 - extraversion * 0.5
  then: socialise_nice
  else:
    if: night
    then: sleep_at_home
    else:
      if: hunger > 0.7 - neuroticism * 0.4 or at_market and hunger > 0.1 * agreeableness * openness
      then: eat_at_market
      else:
        if: resources > 1 - conscientiousness
        then: sell_wares
        else: work_diligently
