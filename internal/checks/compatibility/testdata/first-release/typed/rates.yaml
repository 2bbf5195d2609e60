format: 1
name: Murton
calamities:
  war: {chance: 0.1}
names:
  female: women.txt
  surnames: [Fenn]
