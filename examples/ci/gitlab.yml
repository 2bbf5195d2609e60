# Fails a pipeline whose NPCs no longer play as game/baseline.json says.
# The Linux archive is genie.tar.gz in version 1 of the project's generic package named genie.
npcs:
  image: buildpack-deps:stable-curl
  script:
    - tools=$(mktemp -d)
    - |
      curl --fail --silent --show-error --location --header "JOB-TOKEN: $CI_JOB_TOKEN" --output "$tools/genie.tar.gz" \
        "$CI_API_V4_URL/projects/$CI_PROJECT_ID/packages/generic/genie/1/genie.tar.gz"
    - tar -xzf "$tools/genie.tar.gz" -C "$tools" --strip-components 1
    - export PATH="$tools:$PATH"
    - genie play game --population game/population.json --episodes 4000 --out "$tools/played"
    - genie compare game/baseline.json "$tools/played" --junit gate.xml
  artifacts:
    when: always
    reports:
      junit: gate.xml
