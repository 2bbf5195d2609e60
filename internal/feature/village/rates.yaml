# Rates for `genie village --rates FILE`. A key that is left out keeps the value shown here.
# Chances are from 0 to 1, for one year. "Flynn" marks his figures; the others are ours.
format: 1
name: Ashcombe
first_year: 0
founder_age: 20          # Flynn

work:
  age: 16                # Flynn
  farmers: 0.2           # Flynn: the least share of workers who farm

# weight: how often a job is chosen; 0 removes it. A new job needs weight and wounds.
# safer, riskier: Myers-Briggs letters. Each divides or multiplies the risk by wounds.letter_factor.
jobs:
  child: {wounds: {scar: 0.02, burn: 0.004, cripple: 0.001}, safer: [I, J], riskier: [E, P]}
  farmer: {weight: 1, wounds: {scar: 0.04, burn: 0.004, cripple: 0.003, sever: 0.001}, safer: [E, S], riskier: [N]}
  smith: {weight: 1, sex: male, wounds: {scar: 0.04, burn: 0.06, cripple: 0.003, sever: 0.001}, safer: [T, J], riskier: [E]}
  hunter: {weight: 1, sex: male, wounds: {scar: 0.1, cripple: 0.006, sever: 0.003}, safer: [I, S], riskier: [F]}
  soldier: {weight: 1, sex: male, wounds: {scar: 0.3, burn: 0.01, cripple: 0.01, sever: 0.006}, safer: [T, J], riskier: [F, P]}
  weaver: {weight: 1, sex: female, wounds: {scar: 0.02, cripple: 0.001}, safer: [I, J], riskier: [P]}
  housewife: {weight: 1, sex: female, wounds: {scar: 0.02, burn: 0.02, cripple: 0.001}, safer: [S, J], riskier: [N]}

wounds:
  frailty: {scar: 1, burn: 2, cripple: 6, sever: 10}  # Flynn's death risk: two points weigh as a year of age
  risk_per_frailty: 0.01 # each point makes work this much riskier
  letter_factor: 1.25

natural_death:           # Flynn: die if age + frailty / 2 is above a draw from this range
  from: 70
  span: 100

friends:
  chance: 0.2            # of meeting someone; the more letters they share, the likelier a friendship
  age: 5
  age_gap: 10
  most: 4                # Flynn; living friends

marriage:
  chance: 0.25           # that a single woman looks for a husband, first among her friends
  age: 18
  age_gap: 12
  kin_generations: 2     # no ancestor in common this far back: 2 rules out first cousins

birth:
  chance: 0.115          # that a wife conceives
  oldest_mother: 50      # Flynn
  most_children: 6       # Flynn
  mother_dies: 0.1       # Flynn
  baby_dies_too: 0.2     # Flynn
  ancestor_name: 0.0667  # Flynn

newcomers:
  chance: 0.002          # for each living villager
  youngest: 18
  oldest: 35

# kills, wounds: each villager's chance, multiplied by factor in the jobs of worst_for.
calamities:
  war:
    chance: 0.02
    kills: 0.01
    wounds: {scar: 0.015, burn: 0.005, cripple: 0.005, sever: 0.005}
    worst_for: [soldier]
    factor: 12
    names: [the Salt War, the Barons' War, the War of the Fords, the Winter Siege, the Border War]
  disease:
    chance: 0.03
    kills: 0.03
    wounds: {scar: 0.01}
    worst_for: [child]
    factor: 2
    names: [the Grey Fever, the Sweating Sickness, the Marsh Ague, the Red Pox, the Long Cough]
  disaster:
    chance: 0.02
    kills: 0.015
    wounds: {scar: 0.04, cripple: 0.01}
    worst_for: []
    factor: 1
    names: [the Great Fire, the Spring Flood, the Black Gale, the Landslip, the Earthquake]

# Each is a list, or a text or CSV file: `female: women.txt`, `female: {file: all.csv, column: girls}`.
names:
  female: [Ada, Agnes, Ailsa, Alice, Amabel, Annis, Avice, Beatrix, Bess, Bethan, Bridget, Bryony, Cecily, Clara,
    Constance, Cora, Delia, Dinah, Dorcas, Edith, Effie, Eleanor, Elspeth, Emma, Enid, Esther, Freya, Gemma, Greta,
    Gwen, Hannah, Hazel, Helen, Hester, Hilda, Ida, Imogen, Iris, Isolde, Ivy, Janet, Joan, Judith, Kate, Leah,
    Lettice, Lorna, Lucy, Mabel, Maeve, Margery, Martha, Maud, Mercy, Mildred, Morag, Nell, Nesta, Nora, Olive,
    Orla, Petra, Phoebe, Rhoda, Rose, Rowena, Ruth, Sabine, Sarah, Sybil, Tabitha, Tamsin, Thea, Una, Ursula,
    Vera, Viola, Willa, Winifred, Yvette]
  male: [Abel, Adam, Alban, Aldous, Alfred, Ambrose, Angus, Anselm, Arthur, Barnaby, Basil, Bede, Bertram, Bram,
    Caleb, Cedric, Clement, Colm, Conrad, Cuthbert, Davy, Denis, Duncan, Edgar, Edmund, Elias, Emrys, Ewan, Felix,
    Fergus, Gareth, Gavin, Geoffrey, Gilbert, Giles, Godwin, Hamish, Harold, Hector, Hugh, Humphrey, Isaac, Ivor,
    Jasper, Jethro, Jonas, Kenelm, Lambert, Leofric, Lewis, Magnus, Martin, Matthias, Miles, Nathan, Ned, Odo,
    Osric, Oswin, Owen, Percy, Piers, Ralph, Reuben, Roland, Rufus, Saul, Silas, Simon, Stephen, Thomas, Tobias,
    Tristram, Ulric, Vincent, Walter, Warin, Wilfred, Wystan, Yorick]
  surnames: [Ackroyd, Alder, Applegarth, Ashby, Atwell, Bagshaw, Barley, Beck, Birtle, Blackwood, Bracken, Bramley,
    Brook, Burdock, Calder, Carrow, Catchpole, Chalk, Cobb, Coldwell, Combe, Cotter, Crane, Croft, Dale, Darrow,
    Dimmock, Dove, Drake, Dunn, Eastlake, Elder, Elmhurst, Fairweather, Fallow, Fenn, Finch, Flint, Ford, Foxley,
    Frost, Furlong, Gale, Garth, Goodbody, Gorse, Greenhow, Grove, Hale, Harrow, Hart, Hathersage, Hawthorn, Heath,
    Heron, Holt, Honeywell, Hurst, Ingle, Inchbald, Jessop, Kemp, Kestrel, Kettle, Kirk, Knott, Lark, Latch, Lea,
    Linden, Lockyer, Longacre, Lovage, Mallow, Marl, Marsh, Meadows, Merriman, Moss, Nettle, Norcott, Nutley, Oakes,
    Orchard, Overy, Paddock, Peat, Pennywell, Pike, Plover, Quarry, Quill, Radley, Reed, Ridge, Rook, Rowan, Rush,
    Sallow, Sedge, Shaw, Sloe, Sorrel, Sparrow, Stile, Swale, Tansy, Tarn, Teal, Thorne, Thwaite, Underhill, Vale,
    Vetch, Wainscot, Weir, Whitlock, Withy, Wold, Woodruff, Wren, Yarrow, Yelland]
  towns: [Brackenford, Coldharbour, Dunmere, Eastwick, Fenny Cross, Highthorpe, Kettlewick, Marlpool, Saltby, Wyke]
